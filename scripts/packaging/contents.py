"""The files that PyInstaller has chosen to bundle."""

import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from pathlib import Path

Entry = tuple[str, str, str]  # name in the bundle, source path, kind

_SITE_PACKAGES = Path(sysconfig.get_path("platlib")).resolve()


def is_from_wheel(source: str) -> bool:
    return Path(source).resolve().is_relative_to(_SITE_PACKAGES)


def without_debug_info(binaries: Iterable[Entry], scratch: Path) -> list[Entry]:
    """A Python built from source is mostly debug information, which each launch would unpack.

    PyInstaller's own `strip` takes every library, and breaks those that a wheel has patched.
    """
    kept = []
    for name, source, kind in binaries:
        ours = sys.platform == "linux" and kind != "SYMLINK" and not is_from_wheel(source)
        if ours and b".debug_info" in Path(source).read_bytes():
            stripped = scratch / name
            stripped.parent.mkdir(parents=True, exist_ok=True)
            subprocess.run(["strip", "--strip-unneeded", "-o", stripped, source], check=True)
            source = str(stripped)
        kept.append((name, source, kind))
    return kept
