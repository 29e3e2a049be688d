"""A grid of cells -> a table. A header is a row that is unlike the rows below it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, islice, zip_longest

from absa_tui.reviews import limits
from absa_tui.reviews.formats.table import FormatError, InputRow, InputTable
from absa_tui.reviews.names import MADE_UP, holds_text, is_question, ranks
from absa_tui.reviews.values.stars import parse_rating
from absa_tui.reviews.values.text import is_missing

HEAD_ROWS = 40
_TITLE_ROWS = 12  # at most
_PLAINLY_A_VALUE = -3  # votes
_VALUE = re.compile(r"\W?\d.{0,40}|https?://.*|\w{3,9}\.? (\d\d?,? )?\d{4}")
_SURVEY_MARK = re.compile(r'Open-Ended Response|\{"ImportId":.*')
_CHOICE = "Response"  # stands under a question that has no items

Cells = Sequence[str]
NumberedLine = tuple[int, Cells]  # its number, and its cells
Grid = Iterable[NumberedLine]


def known_roles(cells: Cells) -> set[str]:
    """The roles that these cells would plainly name, were they a header."""
    short = (cell for cell in cells if 0 < len(cell) < 60 and not _VALUE.fullmatch(cell))
    return {role for cell in short for role, rank in ranks(cell).items() if rank >= 2}


def grid_table(grid: Grid) -> InputTable:
    rows = (row for row in grid if any(map(str.strip, row[1])))
    head = list(islice(rows, HEAD_ROWS))
    if not head:
        raise FormatError("it is empty")
    cells = [[cell.strip() for cell in line] for _, line in head]
    if max(map(len, cells)) > limits.COLUMNS:
        raise FormatError(limits.MANY_COLUMNS)
    top, end = _header_rows(cells)
    header = _one_header(cells[top:end]) or [""] * _commonest(map(len, cells))
    if end and len(cells[end:]) > 1 and all(_is_numbered(row, len(header)) for row in cells[end:]):
        header.insert(0, "")  # R writes no name above its row numbers
    table = InputTable(unique_names(header), ())
    table.head = list(_named_rows(head[end:], table))
    table.rows = chain(table.head, _named_rows(rows, table))
    if end > top + 1:
        table.aliases = dict(zip(unique_names(cells[top]), table.names, strict=False))
    if top:
        table.notes.append(f"left out what stands above the header in row {head[top][0]}")
    return table


def unique_names(header: Cells) -> list[str]:
    names: dict[str, None] = {}
    for place, cell in enumerate(header, 1):
        name = " ".join(cell.replace("\ufeff", "").split()) or f"{MADE_UP}{place}"
        while name in names:
            name = f"{name} {place}"
        names[name] = None
    return list(names)


def _header_rows(head: Sequence[Cells]) -> tuple[int, int]:
    """Where the header starts and ends; (0, 0) if there is none."""
    filled = [sum(map(bool, cells)) for cells in head]
    usual = _commonest(filled)
    first_full = next(at for at, count in enumerate(filled) if count >= usual)
    votes = {}
    for at, cells in enumerate(head[: first_full + _TITLE_ROWS]):
        wide = filled[at] >= max(min(usual, 2), usual / 2) or not cells[0]
        # Below a full row, "cafe" or "good" is a value, unless the row names the review text too.
        roles = known_roles(cells) if not any(map(_VALUE.fullmatch, cells)) else set()
        names_text = "text" in roles or {"liked", "disliked"} <= roles
        if wide and (at <= first_full or names_text) and cells not in head[:at]:
            votes[at] = sum(_votes(cells, head[at + 1 :]))
    top = max(votes, key=lambda at: (votes[at], at == first_full))
    if votes[top] < 0:
        return 0, 0
    end = top + 1
    is_second = top == first_full + 1 or any(map(_SURVEY_MARK.fullmatch, head[top]))
    if is_second and votes.get(top - 1, 0) > 0 and _continues_header(head[top], head[end:]):
        top -= 1
    while end < len(head) and _continues_header(head[end], head[end + 1 :]):
        end += 1
    return top, end


def _votes(cells: Cells, below: Sequence[Cells]) -> Iterator[int]:
    """For each cell: above 0 if it looks like a name, and below 0 if like a value."""
    if re.fullmatch(r",?0,1(,2(,3,[\d,]+|,3)?)?", ",".join(cells)):
        yield len(cells)  # pandas numbers columns that have no names
        return
    below = [row for row in below if row != cells]
    for cell, *column in zip_longest(cells, *below, fillvalue=""):
        others = [other for other in column if not is_missing(other)]
        if is_missing(cell):
            yield 0
        elif _SURVEY_MARK.fullmatch(cell) or (is_question(cell) and cell[-1] != "!"):
            yield 1
        elif _VALUE.fullmatch(cell) or (others.count(cell) > 1 and not known_roles([cell])):
            yield _PLAINLY_A_VALUE
        elif 2 * sum(map(_is_value, others)) > len(others) and not _is_value(cell):
            yield 1 + len(known_roles([cell]))
        else:
            yield -1 if len(cell.split()) > 3 else len(known_roles([cell]))


def _is_value(cell: str) -> bool:
    return bool(_VALUE.fullmatch(cell)) or parse_rating(cell)[1] > 0


def _continues_header(cells: Cells, below: Sequence[Cells]) -> bool:
    """Survey tools add a row of questions, or of the items under each question."""
    if any(map(_SURVEY_MARK.fullmatch, chain(cells, *below[:1]))):
        return True
    asks = any(cell.endswith("?") or holds_text(cell) or cell == _CHOICE for cell in cells)
    votes = list(_votes(cells, below))
    return min(votes) > _PLAINLY_A_VALUE and sum(votes) >= (3 if asks else 5)


def _one_header(rows: Sequence[Cells]) -> list[str]:
    """Questions take the place of their codes; an item is put after the question above it."""
    header = list(rows[0]) if rows else []
    for row in (row for row in rows[1:] if not row[0].startswith("{")):
        items = ["" if cell == _CHOICE or _SURVEY_MARK.fullmatch(cell) else cell for cell in row]
        questions: Iterator[str] = accumulate(header, lambda left, cell: cell or left)
        header = [
            item if all(items) else ": ".join(filter(None, (question, item)))
            for question, item in zip_longest(questions, items, fillvalue="")
        ]
    return header


def _is_numbered(cells: Cells, width: int) -> bool:
    return len(cells) == width + 1 and cells[0].isdigit() and bool(cells[-1])


def _commonest(counts: Iterable[int]) -> int:
    tally = Counter(counts)
    return max(tally, key=lambda count: (tally[count] * min(count, 2), count))


def _named_rows(rows: Grid, table: InputTable) -> Iterator[tuple[int, InputRow]]:
    names, width = table.names, len(table.names)
    for number, cells in rows:
        overflows = len(cells) > width and any(map(str.strip, cells[width:]))
        if overflows or (len(cells) == 1 and width > 2):
            table.misshapen.append(number)
        else:
            yield number, dict(zip(names, cells, strict=False))
