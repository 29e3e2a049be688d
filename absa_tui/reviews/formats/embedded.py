"""A CSV with a row per business, whose reviews are a list in one cell, as pandas writes it."""

import ast
import json
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from absa_tui.reviews import limits
from absa_tui.reviews.formats.header import HEAD_ROWS
from absa_tui.reviews.formats.records import Record, records_table
from absa_tui.reviews.formats.table import Row, Table
from absa_tui.reviews.names import holds_text, list_rank, ranks

_LIST = re.compile(r"""\[[\[({]?["']""")
_RATING = re.compile(r"None|(Rated )?\d\d?([.,]\d+)?( ?/ ?\d+| stars?)?")
LONGEST_LITERAL = 2 * limits.MB  # Python's parser takes a hundred times as much memory


def unpack_lists(table: Table, head: str) -> Table:
    """A row per review, if the table is of that kind. `head` is the start of its file."""
    names = [name for name in table.names if list_rank(name) == 2]
    has_text = any(holds_text(name) for name in table.names if name not in names)
    if not names or has_text or not _LIST.search(head):
        return table
    rows = iter(table.rows)
    first = list(islice(rows, HEAD_ROWS))
    table.rows = chain(first, rows)
    for name in names:
        cells = [str(row[name]) for _, row in first if row.get(name)]
        if all(cell.startswith("[") for cell in cells) and any(map(_holds_reviews, cells)):
            unpacked = records_table(_businesses(table, name))
            unpacked.misshapen = table.misshapen
            return unpacked
    return table


def _holds_reviews(cell: str) -> bool:
    """As against the words of one review, cut apart for an analysis."""
    reviews = chain.from_iterable(map(_reviews, _parse(cell) or ()))
    return any(len(str(value).split()) > 3 for review in reviews for value in review.values())


def _businesses(table: Table, name: str) -> Iterator[Row]:
    for number, row in table.rows:
        cell = str(row.get(name) or "[]")
        items = _parse(cell)
        if items is None:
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


def _parse(cell: str) -> list[Any] | None:
    with suppress(ValueError, RecursionError):
        return _listed(json.loads(cell))
    with suppress(ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
        if len(cell) <= LONGEST_LITERAL:  # through JSON, so that only its types are left
            return _listed(json.loads(json.dumps(ast.literal_eval(cell))))
    return None


def _listed(value: object) -> list[Any] | None:
    return value if isinstance(value, list) else None


def _reviews(item: object) -> list[Record]:
    """An item is an object, a text, some texts, or a rating and its text."""
    if isinstance(item, dict):
        return [item]
    parts = item if isinstance(item, list) else [item]
    if len(parts) == 2 and _RATING.fullmatch(str(parts[0])):
        return [{"rating": parts[0], "text": re.sub(r"^RATED\s+", "", str(parts[1] or ""))}]
    return [{"text": p} for p in parts if isinstance(p, str) and any(map(str.isalpha, p))]
