"""A grid of cells -> a table: the header is found below any title rows, or made up."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from absa_tui.reviews import limits
from absa_tui.reviews.formats.table import FormatError, Row, Table
from absa_tui.reviews.names import ranks

HEAD_ROWS = 40
MADE_UP = "column "
_VALUE = re.compile(r"[\d\s.,:/-]+|\d{4}-\d\d-\d\d.*|https?://.*|.{40,}[^?):]", re.DOTALL)
_SURVEY_CELL = re.compile(r'Open-Ended Response|\{"ImportId":.*')

Line = tuple[int, Sequence[str]]  # its number, and its cells
Grid = Iterable[Line]


def known_roles(cells: Sequence[str]) -> set[str]:
    """The roles that these cells would plainly name, were they a header."""
    short = (cell for cell in cells if 0 < len(cell) < 60)
    return {role for cell in short for role, rank in ranks(cell).items() if rank >= 2}


def grid_table(grid: Grid) -> Table:
    rows = (row for row in grid if any(map(str.strip, row[1])))
    head = list(islice(rows, HEAD_ROWS))
    if not head:
        raise FormatError("it is empty")
    if max(len(cells) for _, cells in head) > limits.COLUMNS:
        raise FormatError(limits.MANY_COLUMNS)
    at = _header_row([cells for _, cells in head])
    if at is None:
        header, body = [""] * _commonest(len(cells) for _, cells in head), head
    else:
        header, body = _below_survey_rows(head[at:])
        if len(body) > 1 and all(_is_numbered(cells, len(header)) for _, cells in body):
            header.insert(0, "")  # R writes no name above its row numbers
    table = Table(unique_names(header), ())
    table.rows = _named_rows(chain(body, rows), table)
    return table


def _below_survey_rows(head: list[Line]) -> tuple[list[str], list[Line]]:
    """The header and the body. Survey tools put a row or two about the questions between them."""
    for at, (_, cells) in enumerate(head[1:3], 1):
        if any(map(_SURVEY_CELL.fullmatch, cells)):
            return list(head[at - 1][1]), head[at + 1 :]
    return list(head[0][1]), head[1:]


def unique_names(header: Sequence[str]) -> list[str]:
    names: dict[str, None] = {}
    for place, cell in enumerate(header, 1):
        name = " ".join(cell.replace("\ufeff", "").split()) or f"{MADE_UP}{place}"
        while name in names:
            name = f"{name} {place}"
        names[name] = None
    return list(names)


def _header_row(head: list[Sequence[str]]) -> int | None:
    filled = [sum(1 for cell in cells if cell.strip()) for cells in head]
    usual = _commonest(filled)
    wide = [at for at, count in enumerate(filled) if count >= max(min(usual, 2), usual / 2)]
    first = next(at for at in wide if filled[at] >= usual)
    known = {at: known_roles(head[at]) for at in wide if not _has_values(head[at], 0.3)}
    # Below a full row, "cafe" or "good" is a value, unless the row also names the review text.
    named = {
        at: len(roles)
        for at, roles in known.items()
        if roles and (at <= first or _names_text(roles, at - first))
    }
    for at, count in named.items():
        # A title row may name a thing or two as well ("Hotel:", "Date:").
        if count > 2 or all(count >= named.get(below, 0) for below in range(at, at + 9)):
            return at
    if first - 1 in known and filled[first - 1] == usual - 1 and not head[first - 1][0]:
        return first - 1  # pandas writes no name above its row numbers
    lone_sentence = usual == 1 and len("".join(head[first]).split()) > 3
    return None if lone_sentence or _has_values(head[first], 0) else first


def _names_text(roles: set[str], rows_above: int) -> bool:
    surely = len(roles) > 1 or rows_above < 4
    return {"liked", "disliked"} <= roles or ("text" in roles and surely)


def _has_values(cells: Sequence[str], share: float) -> bool:
    values = [bool(_VALUE.fullmatch(cell.strip())) for cell in cells if cell.strip()]
    return sum(values) > share * len(values)


def _is_numbered(cells: Sequence[str], width: int) -> bool:
    return len(cells) == width + 1 and cells[0].isdigit() and bool(cells[-1])


def _commonest(counts: Iterable[int]) -> int:
    tally = Counter(counts)
    return max(tally, key=lambda count: (tally[count] * min(count, 2), count))


def _named_rows(rows: Grid, table: Table) -> Iterator[tuple[int, Row]]:
    names, width = table.names, len(table.names)
    for number, cells in rows:
        overflows = len(cells) > width and any(map(str.strip, cells[width:]))
        if overflows or (len(cells) == 1 and width > 2):
            table.misshapen.append(number)
        else:
            yield number, dict(zip(names, cells, strict=False))
