"""The licences of everything that the binary holds, gathered from what was really bundled."""

import json
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from importlib import metadata
from pathlib import Path

from scripts.packaging.contents import Entry, is_from_wheel

FILE_NAME = "THIRD-PARTY-NOTICES.txt"
_OPENING = "absa-tui holds the software and models below, each under its own terms."
_LICENCE_FILE = re.compile(r"(LICEN[CS]E|COPYING|NOTICE|ThirdPartyNotices)(?!.*\.pyc?$)")
_COMMON_LICENCE = re.compile(r"/usr/share/common-licenses/[\w.-]*\w")

Notice = tuple[str, str]  # title, text


def write_notices(bundled: Sequence[Entry], packs: Path, folder: Path) -> None:
    notices = [*_models(packs), _python(), *_packages(bundled), *_system_libraries(bundled)]
    contents = "\n".join(f"- {title}" for title, _ in notices)
    sections = (f"{'=' * 80}\n{title}\n{'=' * 80}\n\n{text.strip()}" for title, text in notices)
    (folder / FILE_NAME).write_text("\n\n".join([_OPENING, contents, *sections]) + "\n", "utf-8")


def _read(path: Path) -> str:
    return path.read_text("utf-8", errors="replace")


def _models(packs: Path) -> Iterator[Notice]:
    for card in sorted(packs.glob("*/*.md")):
        yield f"The {card.parent.name} model", _read(card)


def _python() -> Notice:
    home = Path(sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib"))
    licence = min(home.glob("LICENSE*.txt"))  # conda's Windows Python has LICENSE_PYTHON.txt
    return f"Python {platform.python_version()}", _read(licence)


def _packages(bundled: Sequence[Entry]) -> Iterator[Notice]:
    owners = metadata.packages_distributions()
    modules = {re.split(r"[./\\]", name)[0] for name, _, _ in bundled}
    names = {owner for module in modules for owner in owners.get(module, ())}
    # PyInstaller's bootloader starts the binary.
    for name in sorted(names - {"absa-tui"} | {"pyinstaller"}, key=str.casefold):
        package = metadata.distribution(name)
        about, files = package.metadata, package.files or []
        classes = [line for line in about.get_all("Classifier", []) if line.startswith("License")]
        parts = about.get_all("License-Expression") or classes or about.get_all("License", [])
        for file in files:
            if _LICENCE_FILE.match(file.name):
                parts.append(f"--- {file}\n\n{_read(Path(file.locate()))}")
            elif file.name.endswith(".cyclonedx.json"):
                parts.append(_compiled_in(Path(file.locate())))
        yield f"{name} {package.version}", "\n\n".join(parts)


def _compiled_in(bill_of_materials: Path) -> str:
    """A wheel's own list of the libraries inside it."""
    lines = ["--- Compiled in\n"]
    for part in json.loads(_read(bill_of_materials)).get("components", ()):
        licences = (
            named.get("expression") or named["license"].get("id") or named["license"]["name"]
            for named in part.get("licenses", ())
        )
        lines.append(f"{part['name']} {part.get('version', '')}: {', '.join(licences)}")
    return "\n".join(lines)


def _system_libraries(bundled: Sequence[Entry]) -> Iterator[Notice]:
    """Debian says whose they are. On macOS and Windows they come with Python."""
    if not shutil.which("dpkg-query"):
        return
    patterns = [
        f"*/{Path(source).resolve().name}"
        for _, source, kind in bundled
        if kind == "BINARY" and not is_from_wheel(source) and "libpython" not in source
    ]
    owned = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True)
    common = set()
    for package in sorted({line.partition(":")[0] for line in owned.stdout.splitlines()}):
        if (copyright_file := Path("/usr/share/doc", package, "copyright")).exists():
            yield f"{package} (system library)", (text := _read(copyright_file))
            common.update(_COMMON_LICENCE.findall(text))
    for path in sorted({Path(name).resolve() for name in common if Path(name).exists()}):
        yield f"{path.name} (licence text)", _read(path)
