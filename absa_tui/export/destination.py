"""Where an export may go, and under what name."""

import os
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from absa_tui.base.errors import UserError
from absa_tui.base.storage import probe
from absa_tui.reviews import ReadSummary

TABLE_FORMATS = (".csv", ".json", ".jsonl")  # one table each; the others hold every answer
FORMATS = (*TABLE_FORMATS, ".xlsx", ".html")

_EMPTY_TABLE_BYTES = len("[]\r\n")
_NAME_BYTES = 120
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def format_named(suffix: str) -> str:
    """One of `FORMATS`, from "xlsx" or ".XLSX"."""
    known = f".{suffix.lower().removeprefix('.')}"
    if known not in FORMATS:
        raise UserError(f"No format '{suffix}'. Choose one of: {' '.join(FORMATS)}")
    return known


def check_file(path: Path, inputs: Iterable[Path] = ()) -> str:
    """Refuse a file that cannot or must not be written; otherwise tell its format."""
    refuse_inputs([path], inputs)
    if path.suffix.lower() not in FORMATS:
        raise UserError(f"Cannot tell the format of {path}. End it in one of: {' '.join(FORMATS)}")
    try:
        real = Path(os.path.realpath(path))
        if os.path.lexists(real) and not real.is_file():
            raise UserError(f"Cannot write {path}: it is not an ordinary file.")
        if real.exists() and not os.access(real, os.W_OK):
            raise UserError(f"Cannot write {path}: it is read-only.")
        if not real.parent.is_dir():
            raise UserError(f"Cannot write {path}: there is no folder {real.parent}.")
        probe(real.parent)
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}.") from error
    return path.suffix.lower()


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        probe(folder)
    except OSError as error:
        raise UserError(f"Cannot write in the folder {folder}: {error.strerror}.") from error


def inputs_of(summary: ReadSummary) -> list[Path]:
    """The files that were read, and those that may be reviews but could not be."""
    unread = []
    for path, _ in summary.skipped_files:
        with suppress(OSError):
            ours = path in summary.earlier_outputs or path.suffix.lower() == ".html"
            if not (ours or path.name.startswith(".")) and path.stat().st_size > _EMPTY_TABLE_BYTES:
                unread.append(path)
    return summary.inputs + unread


def refuse_inputs(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Files are told apart by identity, so a link or another spelling hides nothing."""
    read = set(map(_identity, inputs)) - {None}
    for path in outputs:
        if _identity(path) in read:
            raise UserError(f"{path} is one of the inputs. Choose another name for the output.")


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


def file_stems(labels: Iterable[str]) -> list[str]:
    """A name for each label: valid on every system, and distinct whatever the letter case."""
    stems: dict[str, str] = {}
    last_numbers: dict[str, int] = {}
    for label in labels:
        words = re.findall(r"[^\W_]+", re.sub("['’]", "", unicodedata.normalize("NFKC", label)))
        base = "-".join(words).encode()[:_NAME_BYTES].decode(errors="ignore") or "site"
        stem, number = base, last_numbers.get(base.casefold(), 1)
        while stem.casefold() in stems or _WINDOWS_DEVICE.fullmatch(stem.casefold()):
            number += 1
            stem = f"{base}-{number}"
        stems[stem.casefold()], last_numbers[base.casefold()] = stem, number
    return list(stems.values())
