"""PyInstaller's recipe. `make binary` runs it; `make binary-folder` adds `-- --folder`."""

import os
import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_data_files

ROOT = Path(CONF["specpath"])
sys.path.insert(0, str(ROOT))

from scripts.packaging.contents import without_debug_info
from scripts.packaging.notices import write_notices

NAME = "absa-tui"
# Optional imports of the libraries, which the app never reaches. The one file is unpacked at every
# launch, so each megabyte costs time. readline is also under the GPL.
UNUSED = """curses fsspec huggingface_hub joblib matplotlib nltk.app nltk.draw numpy.f2py
numpy.testing pandas polars pyarrow pydantic.v1 pydoc_data readline scipy setuptools sklearn tkinter
torch tqdm yaml"""
# The models hardly shrink, so data is stored as it is.
COMPRESSED = dict.fromkeys(["BINARY", "EXTENSION", "PYMODULE", "PYSOURCE"], True)

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # the analysis imports onnxruntime

found = Analysis(
    [ROOT / "absa_tui" / "__main__.py"],
    pathex=[str(ROOT)],
    datas=[
        (ROOT / "bundled_models", "bundled_models"),
        *collect_data_files("absa_tui", excludes=["py.typed"]),
    ],
    hookspath=[str(ROOT / "scripts" / "packaging" / "hooks")],
    excludes=UNUSED.split(),
)
# The stock start-up hook would import nltk before the first frame.
scripts = [script for script in found.scripts if script[0] != "pyi_rth_nltk"]
binaries = without_debug_info(found.binaries, Path(CONF["workpath"], "stripped"))
modules = PYZ(found.pure)

if "--folder" in sys.argv:
    program = EXE(modules, scripts, name=NAME, exclude_binaries=True)
    COLLECT(program, binaries, found.datas, name=f"{NAME}-folder")
else:
    EXE(modules, scripts, binaries, found.datas, name=NAME, cdict=COMPRESSED)

write_notices([*found.pure, *found.binaries], ROOT / "bundled_models", Path(CONF["distpath"]))
