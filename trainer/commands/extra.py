"""Tell a user without the `train` extra how to get it."""

import json
import sys
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

DISTRIBUTION = "absa-tui"
NEEDED = (
    "matplotlib",
    "onnx",
    "scipy",
    "sklearn",
    "statsmodels",
    "torch",
    "transformers",
    "xlsxwriter",
)


def is_installed() -> bool:
    return all(find_spec(module) for module in NEEDED)


def install_line() -> str:
    """For this environment, from the place that absa-tui itself came from."""
    requirement = f'"{_requirement()}"'
    if Path(sys.prefix, "pipx_metadata.json").exists():
        return f"pipx install --force {requirement}"
    if Path(sys.prefix, "uv-receipt.toml").exists():
        return f"uv tool install --force {requirement}"
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    if find_spec("pip"):
        return f"{python} -m pip install {requirement}"
    return f"uv pip install --python {python} {requirement}"


def _requirement() -> str:
    """Installers record a source other than an index in direct_url.json (PEP 610)."""
    try:
        origin = json.loads(metadata.distribution(DISTRIBUTION).read_text("direct_url.json") or "")
    except (metadata.PackageNotFoundError, ValueError):
        return f"{DISTRIBUTION}[train]"
    url = origin["url"]
    if control := origin.get("vcs_info"):
        url = f"{control['vcs']}+{url}@{control['commit_id']}"
    if folder := origin.get("subdirectory"):
        url += f"#subdirectory={folder}"
    return f"{DISTRIBUTION}[train] @ {url}"
