"""JSON values -> a table with a row per review, however deep the reviews lie.

Keys of inner objects are joined with dots. What surrounds a list of reviews describes their
business, and is repeated on each row under `business.`.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import Any

from absa_tui.reviews import limits
from absa_tui.reviews.files import is_generic
from absa_tui.reviews.formats.header import grid_table
from absa_tui.reviews.formats.jsonstream import LongList
from absa_tui.reviews.formats.table import FormatError, InputTable
from absa_tui.reviews.names import OUTER, holds_text, ranks, says, words
from absa_tui.reviews.values.sources import site_named

HEAD_RECORDS = 500
_MOST_SCORES = 12  # in a list of sub-ratings
_LISTS = (list, LongList)
_NESTED = frozenset((dict, *_LISTS))

_WRAPPERS = re.compile(
    r"(text|business|location|items?|results?|records?|rows?|list|edges|features?| )*"
)
_SIDE_LISTS = "reply|rating|count|url|id|summary|menu|(tag|photo|image|question|update|topic)s?"

Record = dict[str, Any]


def records_table(values: Iterable[Any]) -> InputTable:
    head, values = _peek(values, 2)
    if len(head) == 1 and isinstance(head[0], dict):
        values = _frame_rows(head[0]) or values
        head, values = _peek(values, 2)
    if head and all(isinstance(row, list) and not any(map(is_nested, row)) for row in head):
        rows = (row if isinstance(row, list) else [row] for row in values)
        return grid_table(enumerate((["" if c is None else str(c) for c in r] for r in rows), 1))
    first, records = _peek(_reviews(values, {}, 0), HEAD_RECORDS)
    if not first:
        raise FormatError("it is empty")
    names = list(dict.fromkeys(chain.from_iterable(first)))
    lone = len(head) == len(first) == 1 and not any(name.startswith(OUTER) for name in names)
    return InputTable(
        names, enumerate(records, 1), list(enumerate(first, 1)), open_ended=True, lone_review=lone
    )


def _peek(values: Iterable[Any], count: int) -> tuple[list[Any], Iterator[Any]]:
    rest = iter(values)
    head = list(islice(rest, count))
    return head, chain(head, rest)


def is_nested(value: object) -> bool:
    return type(value) in _NESTED


def _frame_rows(frame: Record) -> Iterable[Any] | None:
    """The rows of a table stored by column, or as `columns` and `data`, as pandas writes them."""
    if isinstance(frame.get("columns"), list) and isinstance(frame.get("data"), _LISTS):
        return chain([frame["columns"]], frame["data"])
    if not any(map(holds_text, frame)) or not all(map(is_nested, frame.values())):
        return None
    columns = [list(c.values() if isinstance(c, dict) else c) for c in frame.values()]
    if len(set(map(len, columns))) > 1 or any(map(is_nested, chain(*columns))):
        return None
    return [dict(zip(frame, row, strict=True)) for row in zip(*columns, strict=True)]


def _reviews(items: Iterable[Any], outer: Record, depth: int) -> Iterator[Record]:
    if depth > limits.JSON_DEPTH:
        raise FormatError(limits.DEEP_JSON)
    head, items = _peek(items, HEAD_RECORDS)
    lone = depth == 0 and len(head) == 1
    nests = any(_review_lists(*_split(item, depth), depth, lone) for item in head)
    for item in items:
        if isinstance(item, _LISTS):
            yield from _reviews(item, outer, depth + 1)
        elif nests:
            cells, lists = _split(item, depth)
            around = outer | {OUTER + name: value for name, value in cells.items()}
            for name, inner in _review_lists(cells, lists, depth, lone).items():
                yield from _reviews(inner, around | _filed_under(name), depth + 1)
        elif item is not None:
            row = _split(item, depth)[0]
            yield row | outer if outer else row


@lru_cache(maxsize=8192)
def list_rank(name: str) -> int:
    """What a key says of its list: 2 reviews, 1 some wrapper, 0 nothing, -1 never reviews."""
    key = name.rpartition(".")[2]
    if re.fullmatch(r"(\w+ )?review( list| items| results| edges)?", words(key)):
        return 1 if key.lower() == "review" else 2
    if not re.fullmatch(r"[a-z_][a-zA-Z_]{2,}|[A-Z][a-z]+s|", key):  # a business: "Star Grill"
        return 0
    if says(key, _SIDE_LISTS):
        return -1
    return 1 if _WRAPPERS.fullmatch(words(key)) or says(name, "review") else 0


def _filed_under(key: str) -> Record:
    """What the key of a list tells of its reviews."""
    if site := site_named([key]):
        return {f"{OUTER}source": site}
    return {} if list_rank(key) or is_generic(key) else {f"{OUTER}key": key}


def _split(item: Any, depth: int, prefix: str = "") -> tuple[Record, Record]:
    """An object's plain values, and the collections in it that could hold reviews."""
    if depth > limits.JSON_DEPTH:
        raise FormatError(limits.DEEP_JSON)
    if not isinstance(item, dict):
        return {"text": item} if isinstance(item, str) else {}, {}
    if not prefix and _NESTED.isdisjoint(map(type, item.values())):
        return item, {}
    if _is_keyed(item):
        return {}, {prefix[:-1]: [{"key": key, **value} for key, value in item.items()]}
    cells: Record = {}
    lists: Record = {}
    for key, value in item.items():
        name = prefix + key
        if isinstance(value, dict):
            inner = _split(value, depth + 1, f"{name}.")
            cells |= inner[0]
            lists |= inner[1]
        elif not isinstance(value, _LISTS):
            cells[name] = value
        elif isinstance(value, list) and (scores := named_scores(value)):
            cells |= {f"{name}[{label}]": score for label, score in scores.items()}
        elif isinstance(value, LongList) or list_rank(name) == 2 or any(map(is_nested, value)):
            lists[name] = value
        elif value:
            cells[name] = ("\n" if holds_text(name) else ", ").join(map(str, value))
    return cells, lists


def named_scores(items: list[Any]) -> Record:
    """[{"name": "Food", "value": 4}] -> {"Food": 4}; nothing for any other list."""
    keys = list(items[0]) if 0 < len(items) <= _MOST_SCORES and isinstance(items[0], dict) else []
    labels = [key for key in keys if key in ("name", "label", "question", "category", "type")]
    scores = [key for key in keys if key in ("value", "rating", "score")]
    if len(keys) != 2 or not (labels and scores) or not all(isinstance(i, dict) for i in items):
        return {}
    return {i[labels[0]]: i.get(scores[0]) for i in items if isinstance(i.get(labels[0]), str)}


def _is_keyed(item: Record) -> bool:
    """Whether this is a collection of reviews, or of businesses, filed under their ids or names."""
    return len(item) > 1 and all(
        isinstance(value, dict)
        and not (list_rank(key) or holds_text(key))
        and any(map(holds_text, value))
        for key, value in item.items()
    )


def _review_lists(cells: Record, lists: Record, depth: int, lone: bool = False) -> Record:
    ranked = {name: list_rank(name) for name in lists}
    if _has_text(cells):
        # A review's own lists are photos, replies and the like; a wrapper has a "message" too.
        wrapper = not any("stars" in ranks(name) for name in cells)
        inner = (
            n for n in lists if ranked[n] == 2 or (wrapper and ranked[n] == 1 and not holds_text(n))
        )
        return {name: lists[name] for name in inner if _lead_to_text(lists[name], depth)}
    if 2 in ranked.values():
        return {name: lists[name] for name in lists if ranked[name] == 2}
    found = {n: lists[n] for n in lists if ranked[n] >= 0 and _lead_to_text(lists[n], depth)}
    if lone and not found:  # a wrapper round a table whose columns have unusual names
        sizes = {n: len(_peek(lists[n], HEAD_RECORDS)[0]) for n in lists if ranked[n] >= 0}
        return {name: lists[name] for name in sorted(sizes, key=sizes.__getitem__)[-1:]}
    return found


def _has_text(cells: Record) -> bool:
    return any(isinstance(value, str) and holds_text(name) for name, value in cells.items())


def _lead_to_text(items: Iterable[Any], depth: int) -> bool:
    for item in islice(items, HEAD_RECORDS):
        if isinstance(item, _LISTS):
            item = {"data": item}
        cells, lists = _split(item, depth + 1)
        inner = () if _has_text(cells) else _review_lists(cells, lists, depth + 1).values()
        has_prose = any(str(value).count(" ") > 8 for value in cells.values())
        if _has_text(cells) or has_prose or any(map(_has_words, inner)):
            return True
    return False


def _has_words(items: Iterable[Any]) -> bool:
    """As against an empty list, or numbers such as the offsets under "opinions"."""
    head = list(islice(items, HEAD_RECORDS))
    inner = chain.from_iterable(islice(item, 8) for item in head if isinstance(item, _LISTS))
    return any(isinstance(item, (dict, str)) for item in chain(head, inner))
