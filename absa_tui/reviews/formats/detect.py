"""Tell a file's format from its content, and open it."""

import gzip
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from absa_tui.reviews import limits
from absa_tui.reviews.formats.decoding import encoding_of
from absa_tui.reviews.formats.delimited import DELIMITERS, delimited_table, sniff
from absa_tui.reviews.formats.embedded import unpack_lists
from absa_tui.reviews.formats.jsonfile import json_table
from absa_tui.reviews.formats.parquet import parquet_schemas, parquet_table
from absa_tui.reviews.formats.table import FormatError, Table
from absa_tui.reviews.workspace import Workspace

FOREIGN = "it is not a CSV, Excel, JSON, Parquet or text file of reviews"
_DELIMITED = {".csv", ".tsv", ".tab", ".psv"}
_JSON = {".json", ".jsonl", ".ndjson"}
_BINARY = {".xlsx": "workbook", ".xls": "workbook", ".parquet": "Parquet file"}
_MEDIA = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"%PDF-", b"\x7fELF", b"SQLite format")
_JSON_START = re.compile(r'[\s\x1e]*(\[\s*)*(\{\s*("[^"\n]*"\s*:|\})|\[\s*("[^"\n]*"\s*[,\]]|\]))')
_MARKUP = re.compile(r"\s*<(!doctype|html|\?xml|svg)", re.IGNORECASE)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a]")
HEAD_CHARACTERS = 1 << 16


@contextmanager
def file_faults() -> Iterator[None]:
    """Word what goes wrong while a file is read."""
    try:
        yield
    except UnicodeError as error:
        raise FormatError("it is cut short or mixes encodings: save it again as UTF-8") from error
    except (PermissionError, FileNotFoundError) as error:
        raise FormatError(f"it cannot be opened: {str(error.strerror).lower()}") from error


class Opener:
    """Opens the given files, one at a time."""

    def __init__(self, workspace: Workspace, paths: Sequence[Path]) -> None:
        self._workspace = workspace
        self._schemas = parquet_schemas(workspace, [p for p in paths if p.suffix == ".parquet"])

    def tables(self, path: Path) -> Iterator[Table]:
        suffix, magic = path.suffix.lower(), _magic(path)
        if magic.startswith(b"\x1f\x8b"):
            suffix = Path(path.stem).suffix.lower() if suffix == ".gz" else suffix
            path, suffix = self._unpack(path), suffix or ".csv"
            magic = _magic(path)
        if not magic:
            raise FormatError("it is empty")
        if magic.startswith(b"PAR1"):
            yield parquet_table(self._workspace, path, self._schemas.get(path))
        elif magic.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            from absa_tui.reviews.formats.workbook import workbook_tables

            yield from workbook_tables(path, zipped=magic.startswith(b"PK"))
        elif magic.startswith(_MEDIA):
            raise FormatError(FOREIGN)
        else:
            yield from _text_tables(path, suffix, self._workspace.new_copy)

    def _unpack(self, path: Path) -> Path:
        size, packed, unpacked = 0, path.stat().st_size, self._workspace.new_copy()
        with unpacked.open("wb") as target:
            try:
                with gzip.open(path) as source:
                    while block := source.read(limits.MB):
                        size += target.write(block)
                        if fault := limits.unpacking_fault(size, packed, limits.GZIP_BYTES):
                            raise FormatError(fault)
            except (EOFError, zlib.error, gzip.BadGzipFile) as error:
                raise FormatError("the gzip file is damaged or cut short") from error
        return unpacked


def _magic(path: Path) -> bytes:
    with path.open("rb", buffering=0) as file:
        return file.read(16)


def _text_tables(path: Path, suffix: str, scratch: Callable[[], Path]) -> Iterator[Table]:
    encoding = encoding_of(path)
    with path.open(encoding=encoding, newline="") as file:
        head = file.read(HEAD_CHARACTERS)
        if not head.strip():
            raise FormatError("it is empty")
        if _MARKUP.match(head) or len(_CONTROL.findall(head, 0, 2000)) > len(head[:2000]) / 30:
            raise FormatError(FOREIGN)
        if _JSON_START.match(head) or (suffix in _JSON and head.lstrip()[0] in "[{"):
            yield json_table(path, encoding, head)
            return
        if delimiter := _delimiter(head, suffix):
            yield unpack_lists(delimited_table(path, encoding, head, delimiter, scratch), head)
        elif suffix == ".txt":
            text = head + file.read(limits.REVIEW_CHARACTERS)
            if len(text) > limits.REVIEW_CHARACTERS:
                raise FormatError(f"{limits.LONG_REVIEW} (a .txt file is one review)")
            yield Table(["text"], [(1, {"text": text.strip()})], lone_review=True)
        elif suffix in _JSON or suffix in _BINARY:
            raise FormatError(f"it is not a valid {_BINARY.get(suffix, 'JSON file')}")
        else:
            raise FormatError(FOREIGN)


def _delimiter(head: str, suffix: str) -> str | None:
    """None unless the name, or a header that names the review text, says that this is a table."""
    if suffix in _DELIMITED:
        return sniff(head)[0]
    even = [mark for mark in DELIMITERS if _splits_evenly(head, mark)]
    delimiter, roles = sniff(head) if even else ("", set())
    names_text = roles & {"text", "liked"} and (len(roles) > 1 or suffix != ".txt")
    return delimiter if names_text and delimiter in even else None


def _splits_evenly(head: str, delimiter: str) -> bool:
    """Prose may hold the words "review, date" too; a header is a line of nothing but names."""
    lines = [line.split(delimiter) for line in head.splitlines()[:12]]
    return any(len(cells) > 1 and all(len(c.split()) < 5 for c in cells) for cells in lines[:-1])
