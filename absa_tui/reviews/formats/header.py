"""A grid of cells -> a table: the header is found below any title rows, or made up."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from absa_tui.reviews import limits
from absa_tui.reviews.columns.names import ranks
from absa_tui.reviews.formats.table import FormatError, Row, Table

HEAD_ROWS = 40
MADE_UP = "column "
_VALUE = re.compile(r"[\d\s.,:/-]+|\d{4}-\d\d-\d\d.*|https?://.*|.{40,}[^?):]", re.DOTALL)

Grid = Iterable[tuple[int, Sequence[str]]]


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
        header, body = list(head[at][1]), head[at + 1 :]
        if len(body) > 1 and all(_is_numbered(cells, len(header)) for _, cells in body):
            header.insert(0, "")  # R writes no name above its row numbers
    table = Table(unique_names(header), ())
    table.rows = _named_rows(chain(body, rows), table)
    return table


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
    for at in wide:
        # A title row may name a thing or two as well ("Hotel:", "Date:").
        known = len(known_roles(head[at]))
        later = (len(known_roles(head[below])) for below in wide if at < below <= at + 8)
        if (
            known
            and not _has_values(head[at], 0.3)
            and (known > 2 or known >= max(later, default=0))
        ):
            return at
    first = next(at for at in wide if filled[at] >= usual)
    lone_sentence = usual == 1 and len("".join(head[first]).split()) > 3
    return None if lone_sentence or _has_values(head[first], 0) else first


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
