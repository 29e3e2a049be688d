"""Cells that hold more than a value, as pandas writes them: a list of reviews, or an object."""

import ast
import json
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import Any

from absa_tui.reviews import limits
from absa_tui.reviews.formats.records import (
    Record,
    is_nested,
    list_rank,
    named_scores,
    records_table,
)
from absa_tui.reviews.formats.table import InputRow, InputTable
from absa_tui.reviews.names import holds_text, ranks, says

INNER_NAME = re.compile(r".+\[.+\]")  # of a column made from the inside of another: ratings[food]
_RATING = re.compile(r"None|(Rated )?\d\d?([.,]\d+)?( ?/ ?\d+| stars?)?")
_LABEL_COLUMN = re.compile(r"(.*rating.*)[/.]\d+[/.]name")  # subratings/0/name, subratings/0/value
_NUMBERED = re.compile(r"(?i)reviews?[ _/.]?(\d+)(?:[/._](.+))?")  # review1, reviews/0/text
LONGEST_LITERAL = 2 * limits.MB  # Python's parser takes a hundred times as much memory


def open_cells(table: InputTable) -> InputTable:
    """A row per review, and a column for each value, if the table is of either kind."""
    cells = {n: [str(row[n]) for _, row in table.head[:40] if row.get(n)] for n in table.names}
    others = [name for name in table.names if not _NUMBERED.fullmatch(name)]
    numbers = {found[1] for name in table.names if (found := _NUMBERED.fullmatch(name))}
    if len(numbers) > 1 and not any(map(holds_text, others)):
        return _unpacked(table, (_side_by_side(row) for _, row in table.rows))
    for name in (name for name in table.names if list_rank(name) == 2):
        has_text = any(holds_text(other) for other in table.names if other != name)
        is_list = all(cell.startswith("[") for cell in cells[name])
        if is_list and not has_text and any(map(_holds_reviews, cells[name])):
            return _unpacked(table, _businesses(table, name))
    # Any other object is left shut, so that DuckDB can read the file.
    telling = [n for n in table.names if says(n, "(sub)?ratings?|text|review|reviewer|business")]
    nested = [n for n in telling if _LABEL_COLUMN.fullmatch(n) or any(map(_inside, cells[n]))]
    if not nested:
        return table
    rows = ((number, {**row, **dict(_inner_cells(row, nested))}) for number, row in table.rows)
    return replace(table, rows=rows, scan=None)


def _unpacked(table: InputTable, businesses: Iterator[InputRow]) -> InputTable:
    reviews = records_table(businesses)
    return replace(reviews, sheet=table.sheet, misshapen=table.misshapen, notes=table.notes)


def _side_by_side(row: InputRow) -> InputRow:
    """A business whose reviews stand in numbered columns."""
    business: Record = {}
    reviews: dict[str, Record] = {}
    for name, cell in row.items():
        if not (found := _NUMBERED.fullmatch(name)):
            business[name] = cell
        elif cell:
            reviews.setdefault(found[1], {})[found[2] or "text"] = cell
    return business | {"reviews": list(reviews.values())}


def _inner_cells(row: InputRow, names: list[str]) -> Iterator[tuple[str, object]]:
    for name in filter(row.get, names):
        if label := _LABEL_COLUMN.fullmatch(name):
            yield f"{label[1]}[{row[name]}]", row.get(name.removesuffix("name") + "value")
        else:
            yield from ((f"{name}[{key}]", value) for key, value in _inside(str(row[name])).items())


def _inside(cell: str) -> Record:
    value = _parse(cell) if cell.startswith(("{", "[{")) else None
    found = named_scores(value) if isinstance(value, list) else value or {}
    return {key: inner for key, inner in found.items() if not is_nested(inner)}


def _holds_reviews(cell: str) -> bool:
    """As against the words of one review, cut apart for an analysis."""
    reviews = chain.from_iterable(map(_reviews, _parse(cell) or ()))
    return any(len(str(value).split()) > 3 for review in reviews for value in review.values())


def _businesses(table: InputTable, name: str) -> Iterator[InputRow]:
    for number, row in table.rows:
        cell = str(row.get(name) or "[]")
        items = _parse(cell)
        if not isinstance(items, list):
            table.misshapen.append(number)
            continue
        # A business may be listed twice with the same list; the ids let that be seen.
        stamp = f"{zlib.crc32(cell.encode()):08x}"
        reviews = [
            review if _has_id(review) else {"review_id": f"{stamp}-{place}"} | review
            for place, review in enumerate(chain.from_iterable(map(_reviews, items)))
        ]
        yield {**row, name: reviews}


def _has_id(review: Record) -> bool:
    return any("review_id" in ranks(key) for key in review)


def _parse(cell: str) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(cell if '"' in cell or "\\" in cell else cell.replace("'", '"'))
    with suppress(ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
        if len(cell) <= LONGEST_LITERAL:  # through JSON, so that only its types are left
            return json.loads(json.dumps(ast.literal_eval(cell)))
    return None


def _reviews(item: object) -> list[Record]:
    """An item is an object, a text, some texts, or a rating and its text."""
    if isinstance(item, dict):
        return [item]
    parts = item if isinstance(item, list) else [item]
    if len(parts) == 2 and _RATING.fullmatch(str(parts[0])):
        return [{"rating": parts[0], "text": re.sub(r"^RATED\s+", "", str(parts[1] or ""))}]
    return [{"text": p} for p in parts if isinstance(p, str) and any(map(str.isalpha, p))]
