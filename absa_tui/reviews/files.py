"""The paths that the user gave -> the files to read, and what their names tell."""

import os
import re
import stat
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from absa_tui.base.errors import UserError
from absa_tui.reviews.values.sources import site_named

_DOCUMENT = re.compile(
    r"(read.?me|licen[sc]e|copying|changelog|notes?|todo|requirements|robots|sources)(?![a-z])[^.]*"
    r"(\.txt)?|.*\.(md|rst|html?|py|ipynb|pdf|docx?|png|jpe?g|gif|svg|webp)",
    re.IGNORECASE,
)
_ENDINGS = re.compile(
    r"(\.(csv|tsv|tab|psv|txt|json|jsonl|ndjson|parquet|xls[xmb]?|ods|gz|zip))+$", re.I
)
_COPY = re.compile(r"( \(\d+\)|( -)? copy( \d+)?)+$", re.IGNORECASE)
_GENERIC_WORD = re.compile(
    r"all|raw|reviews?|data|exports?|output|results?|page|part|batch|chunk|sheet|table|tabelle|hoja|"
    r"feuil|q|jan|feb|mar|apr|may|june?|july?|aug|sept?|oct|nov|dec|january|february|march|april|"
    r"august|september|october|november|december"
)
_MACHINE_MADE = re.compile(r"part-\d.*|reviews-\w{30}.*")  # by Spark and by Google Takeout


Source = Any  # paths, dicts, or a pandas or polars frame


@dataclass(frozen=True)
class Found:
    path: Path  # as it is shown
    content: Path  # where its bytes are, which differs once it is unpacked
    named: bool  # given by the user, not come upon in a folder
    depth: int = 0  # how many of the folders above it the user pointed at
    skip: str | None = None
    size: int = 0


def paths_in(source: Source) -> list[Path]:
    """The files and folders that are meant; none if the source holds rows."""
    given = source if isinstance(source, Sequence) and not isinstance(source, str) else [source]
    return [Path(path) for path in given if isinstance(path, (str, os.PathLike))]


def find_files(paths: Sequence[Path]) -> list[Found]:
    """Each file once, in the order given and by name within a folder."""
    found: list[Found] = []
    seen: set[object] = set()
    for path in paths:
        try:
            path.stat()
        except OSError as error:
            raise UserError(f"{path}: {str(error.strerror).lower()}") from error
        found += _walk(path, 0, seen)
    return found


def _walk(path: Path, depth: int, seen: set[object]) -> Iterator[Found]:
    try:
        status = path.stat()
        identity = (status.st_dev, status.st_ino) if status.st_ino else path.resolve()
        if identity in seen:
            return
        is_folder = stat.S_ISDIR(status.st_mode)
        if depth and (skip := why_skipped(path.name + ("/" if is_folder else ""))):
            yield Found(path, path, False, depth, skip)
            return
        seen.add(identity)
        if is_folder:
            for name in sorted(os.listdir(path)):  # noqa: PTH208 - sorting paths is much slower
                yield from _walk(path / name, depth + 1, seen)
        else:
            skip = None if stat.S_ISREG(status.st_mode) else "it is not a regular file"
            yield Found(path, path, not depth, depth, skip, status.st_size)
    except OSError as error:
        cause = str(error.strerror).lower()
        yield Found(path, path, not depth, depth, f"it cannot be opened: {cause}")


def why_skipped(inner_path: str) -> str | None:
    """Of something come upon in a folder or a zip. A folder's path ends in a slash."""
    names = inner_path.split("/")
    if any(n.startswith((".", "~$", "__MACOSX")) or n.endswith(".partial") for n in names):
        return "it is hidden or temporary"
    return "it is not a file of reviews" if _DOCUMENT.fullmatch(names[-1]) else None


def is_generic(name: str) -> bool:
    """Whether a file, folder or sheet name says nothing of a business: "reviews-2024", "Sheet1"."""
    parts = re.findall(r"[^\W\d_]+", name.lower())
    plain = all(_GENERIC_WORD.fullmatch(part) or site_named([part]) for part in parts)
    return plain or bool(_MACHINE_MADE.fullmatch(name))


def business_name(file: Found, lone_review: bool, alone: bool) -> str:
    """The business of a file that names none: its own name, or its folder's if that says more."""
    stem = _ENDINGS.sub("", file.path.name) or file.path.name
    if not alone:
        stem = _COPY.sub("", stem)
        if lone_review or is_generic(stem):
            folders = Path(os.path.abspath(file.path)).parts[-1 - max(file.depth, 1) : -1]  # noqa: PTH100
            telling = [name for name in folders if not is_generic(name)]
            stem = _ENDINGS.sub("", (telling or folders or [stem])[-1])
            if "=" in stem:  # a partition of a Parquet data set
                stem = unquote(stem.partition("=")[2])
    return stem.encode(errors="replace").decode()


def source_name(file: Found, sheet: str) -> str | None:
    """The review site that the sheet, the file or a folder that was pointed at is named after."""
    names = [sheet, *reversed(file.path.parts[-1 - file.depth :])]
    return next(filter(None, (site_named([name]) for name in names)), None)
