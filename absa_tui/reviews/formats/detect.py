"""Tell a file's format from its content, and open it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from absa_tui.reviews.files import Found
from absa_tui.reviews.formats.archives import ZIP
from absa_tui.reviews.formats.decoding import UTF8, as_utf8, encoding_of
from absa_tui.reviews.formats.delimited import delimited_table, first_rows, sniff
from absa_tui.reviews.formats.header import known_roles
from absa_tui.reviews.formats.jsonfile import json_table
from absa_tui.reviews.formats.parquet import parquet_table
from absa_tui.reviews.formats.table import FormatError, InputTable
from absa_tui.reviews.workspace import Workspace

FOREIGN = "it is not a CSV, Excel, JSON, Parquet or text file of reviews"
_DELIMITED = {".csv", ".tsv", ".tab", ".psv", ".gz"}
_JSON = {".json", ".jsonl", ".ndjson"}
_BINARY = {".xlsx": "workbook", ".xls": "workbook", ".parquet": "Parquet file"}
_MEDIA = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"%PDF-", b"\x7fELF", b"SQLite format")
_JSON_START = re.compile(r'[\s\x1e]*(\[\s*)*(\{\s*("[^"\n]*"\s*:|\})|\[\s*("[^"\n]*"\s*[,\]]|\]))')
_MARKUP = re.compile(r"\s*(<(!doctype|html|\?xml|svg)|\{\\rtf)", re.IGNORECASE)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a]")
HEAD_CHARACTERS = 1 << 16
# From so many paragraphs a .txt file is many reviews: if it is the only input, and among others.
_PARAGRAPHS_ALONE, _PARAGRAPHS = 8, 40
_WRAPPED = 80  # characters in a line that an editor has broken


@contextmanager
def file_faults() -> Iterator[None]:
    """Word what goes wrong while a file is read."""
    try:
        yield
    except UnicodeError as error:
        raise FormatError("it is cut short or mixes encodings: save it again as UTF-8") from error
    except (PermissionError, FileNotFoundError) as error:
        raise FormatError(f"it cannot be opened: {str(error.strerror).lower()}") from error


def file_tables(file: Found, workspace: Workspace, alone: bool) -> Iterator[InputTable]:
    """`alone` says that it is the only input."""
    path, name = file.content, file.path.name.lower()
    with path.open("rb", buffering=0) as source:
        magic = source.read(16)
    if magic.startswith(b"PAR1"):
        yield parquet_table(workspace, path)
    elif magic.startswith((ZIP, b"\xd0\xcf\x11\xe0")):
        from absa_tui.reviews.formats.workbook import workbook_tables

        yield from workbook_tables(path, name)
    elif magic.startswith(_MEDIA):
        raise FormatError(FOREIGN)
    else:
        suffix = Path(name.removesuffix(".gz")).suffix or Path(name).suffix
        yield _text_table(path, suffix, workspace, alone)


def _text_table(path: Path, suffix: str, workspace: Workspace, alone: bool) -> InputTable:
    encoding = encoding_of(path)
    with path.open(encoding=encoding, errors="replace", newline="") as file:
        head = file.read(HEAD_CHARACTERS)
    if not head.strip():
        raise FormatError("it is empty")
    if _MARKUP.match(head) or len(_CONTROL.findall(head, 0, 2000)) > len(head[:2000]) / 30:
        raise FormatError(FOREIGN)
    path, replaced = as_utf8(path, encoding, workspace.new_copy)
    if _JSON_START.match(head) or (suffix in _JSON and head.lstrip()[0] in "[{"):
        table = json_table(path, head)
    elif suffix in _DELIMITED or _is_table(head):
        table = delimited_table(path, head)
    elif suffix == ".txt":
        table = _paragraphs(path, _PARAGRAPHS_ALONE if alone else _PARAGRAPHS)
    elif suffix in _JSON or suffix in _BINARY:
        raise FormatError(f"it is not a valid {_BINARY.get(suffix, 'JSON file')}")
    else:
        raise FormatError(FOREIGN)
    if not encoding.startswith("utf"):
        table.notes.append(f"read as {encoding}: if letters look wrong, save it as UTF-8")
    if replaced:
        table.notes.append(f"characters that could not be read were replaced: {replaced:,}")
    return table


def _is_table(head: str) -> bool:
    """Prose has commas too, but no header, and no column of numbers."""
    delimiter = sniff(head)
    *rows, last = first_rows(head, delimiter)
    for row in rows[:12]:
        if len(known_roles(row)) > 1 and all(len(cell.split()) < 5 for cell in row):
            return True
    even = [row for row in rows if len(row) == len(last) > 1]
    numbered = (all(cell[-1:].isdigit() for cell in cells[1:]) for cells in zip(*even, strict=True))
    return len(even) > 0.8 * len(rows) and (delimiter == "\t" or (len(even) > 1 and any(numbered)))


def _paragraphs(path: Path, many: int) -> InputTable:
    """One review; or one for each paragraph, or each line where no line is blank."""
    text = path.read_text(UTF8).strip()
    gap = r"\n\s*\n" if len(re.findall(r"\n\s*\n", text)) > 1 else r"\n"
    pieces = [piece.strip() for piece in re.split(gap, text) if piece.strip()]
    run_on = sum(piece[0].islower() for piece in pieces) > len(pieces) / 3
    if len(pieces) < many or (run_on and max(map(len, pieces)) <= _WRAPPED):
        return InputTable(["text"], [(1, {"text": text})], lone_review=True)
    note = "each line or paragraph was taken for a review of its own"
    return InputTable(["text"], enumerate(({"text": text} for text in pieces), 1), notes=[note])
