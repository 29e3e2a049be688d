"""CSV and its kin."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import Any

from absa_tui.reviews import limits
from absa_tui.reviews.formats.decoding import UTF8
from absa_tui.reviews.formats.header import HEAD_ROWS, Grid, grid_table, known_roles
from absa_tui.reviews.formats.table import FormatError, InputRow, InputTable, Scan
from absa_tui.reviews.workspace import literal

DELIMITERS = ",;\t|"
SCAN_FROM = 256 << 10  # bytes from which a query of its own is quicker than Python

csv.field_size_limit(limits.RECORD_BYTES)


def sniff(head: str) -> str:
    """The delimiter that best splits the start of a file."""

    def merit(delimiter: str) -> tuple[int, float, int]:
        rows = first_rows(head, delimiter) or [[]]
        width, count = Counter(map(len, rows)).most_common(1)[0]
        roles = max(len(known_roles(row)) for row in rows[:12])
        evenness = count / len(rows) if width > 1 else 0
        return roles, evenness, width

    return max((mark for mark in DELIMITERS if mark in head or mark == ","), key=merit)


def first_rows(head: str, delimiter: str) -> list[list[str]]:
    lines = csv.reader(io.StringIO(head, newline=""), delimiter=delimiter)
    return list(islice(filter(None, lines), HEAD_ROWS))


def delimited_table(path: Path, head: str) -> InputTable:
    """A large file that starts with its header is left to DuckDB."""
    delimiter, header = sniff(head), head.splitlines()[0]
    spaced = 0 < header.count(delimiter) == header.count(f"{delimiter} ")  # as typed by hand
    dialect = {"delimiter": delimiter, "skipinitialspace": spaced, "strict": True}
    if path.stat().st_size < SCAN_FROM or spaced:
        return _parsed_table(path, dialect)
    reader = csv.reader(io.StringIO(head, newline=""), delimiter=delimiter)
    grid = list(enumerate(islice(reader, HEAD_ROWS), 1))
    table = grid_table(grid)
    has_plain_header = table.head and table.head[0][0] == 2 and len(grid[0][1]) == len(table.names)
    if table.misshapen or not has_plain_header or len(table.names) == 1:
        return _parsed_table(path, dialect)

    def rows() -> Iterator[tuple[int, InputRow]]:
        parsed = _parsed_table(path, dialect)
        yield from parsed.rows
        table.misshapen.extend(parsed.misshapen)

    columns = ", ".join(f"c{place}: 'VARCHAR'" for place in range(len(table.names)))
    options = (
        f"auto_detect = false, header = true, delim = {literal(delimiter)}, quote = '\"', "
        f"escape = '\"', compression = 'none', buffer_size = {limits.RECORD_BYTES}, "
        f"columns = {{{columns}}}"
    )
    table.rows, table.scan = rows(), (Scan("read_csv", options), path)
    return table


def _parsed_table(path: Path, dialect: dict[str, Any]) -> InputTable:
    """Read with the first way of quoting that explains the whole file."""
    delimiter, faults = dialect["delimiter"], []
    stray_quotes = {"quoting": csv.QUOTE_NONE} if delimiter == "\t" else {"strict": False}
    for way in (dialect, dialect | {"escapechar": "\\"}, dialect | stray_quotes):
        try:
            widths = {len(cells) for _, cells in _grid(path, way) if cells}
        except FormatError as fault:
            faults.append(fault)
            continue
        grid = _grid(path, way)
        table = grid_table(_rejoined(grid, delimiter) if len(widths) > 1 else grid)
        if len(widths) > 1 and len(table.names) == 1:
            lines = _grid(path, way | {"skipinitialspace": False})
            return grid_table((number, [delimiter.join(cells)]) for number, cells in lines)
        return table
    raise faults[0]


def _rejoined(grid: Grid, delimiter: str) -> Grid:
    """A delimiter with a space after it belongs to an unquoted text, if the row then fits."""
    rows = (row for row in grid if row[1])
    head = list(islice(rows, 2))
    header, below = head[0][1], head[-1][1]
    is_header = "text" in known_roles(header) and len(known_roles(below)) < 2
    for number, cells in chain(head, rows):
        if is_header and len(cells) > len(header):
            starts = [at for at, cell in enumerate(cells) if not (at and cell.startswith(" "))]
            if len(starts) == len(header):
                cells = [delimiter.join(cells[a:b]) for a, b in pairwise([*starts, None])]
        yield number, cells


def _grid(path: Path, way: dict[str, Any]) -> Iterator[tuple[int, list[str]]]:
    last_line = ""

    def lines() -> Iterator[str]:
        nonlocal last_line
        with path.open(encoding=UTF8, newline="") as file:
            while line := file.readline(limits.RECORD_BYTES):
                if len(line) == limits.RECORD_BYTES:
                    raise FormatError(limits.LONG_RECORD)
                last_line = line
                yield line

    # The lenient reader would swallow rows after an open quote: the extra line exposes that.
    reader = csv.reader(chain(lines(), [] if way["strict"] else ["\n"]), **way)
    number, recent = 0, [0, 0, 0]
    try:
        for number, cells in enumerate(reader, 1):
            if not way["strict"] and reader.line_num != number:
                raise csv.Error
            if cells:
                recent = [*recent[1:], len(cells)]
            yield number, cells
    except csv.Error as error:
        if "field limit" in str(error):
            raise FormatError(limits.LONG_RECORD) from error
        cause = "the file is cut short, or a" if "end of data" in str(error) else "a"
        raise FormatError(f"{cause} quote in row {number + 1:,} is not closed properly") from error
    if 1 < recent[2] < recent[1] == recent[0] and not last_line.endswith(("\n", "\r")):
        raise FormatError("the file is cut short in the middle of its last row")
