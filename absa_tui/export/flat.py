"""Nested fields spread over columns, for CSV and for sheets."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from typing import Any

from absa_tui.answers.table import Row, Table
from absa_tui.pack import OVERALL

FlatRow = list[Any]

_OF_DOMINANT = ("attribute", "score", "expected", "confidence")
_SPAN_LISTS = ("targets", "opinions")


@dataclass(frozen=True)
class _Spread:
    """The columns that take a nested field's place, and a row's cells in them."""

    headings: list[str]
    cells: Callable[[Row], FlatRow]


def flatten(table: Table, attributes: Sequence[str]) -> tuple[list[str], Iterator[FlatRow]]:
    """The header and the rows, still one for each of the table's. `attributes` are the pack's."""
    rest = iter(table.rows)
    first = list(islice(rest, 1))
    spreads = _spreads(table.columns, attributes, first[0] if first else {})
    # From the right, so that spreading one field does not move those still to come.
    nested = [(place, spreads[name]) for place, name in enumerate(table.columns) if name in spreads]
    nested.reverse()

    header = list(table.columns)
    for place, spread in nested:
        header[place : place + 1] = spread.headings

    def rows() -> Iterator[FlatRow]:
        for row in chain(first, rest):
            cells = list(row.values())
            for place, spread in nested:
                cells[place : place + 1] = spread.cells(row)
            yield cells

    return header, rows()


def _spreads(columns: Sequence[str], attributes: Sequence[str], first: Row) -> dict[str, _Spread]:
    rated = [name for name in attributes if name != OVERALL]
    scores = [f"scores.{name}" for name in attributes]
    spreads = {
        "scores": _by_key("scores", rated),
        "predicted": _by_key("predicted", [OVERALL, *rated]),
        "columns": _by_key("columns", list(first.get("columns", ()))),  # the same in every row
        "attributes": _Spread(
            [*_OF_DOMINANT, "attributes", *scores, *_SPAN_LISTS], partial(_mentions, attributes)
        ),
    }
    if "opinion" in columns:  # elsewhere a target is words already
        spreads |= {field: _as_words(field) for field in ("target", "opinion")}
    return spreads


def _by_key(field: str, keys: list[str]) -> _Spread:
    return _Spread([f"{field}.{key}" for key in keys], lambda row: [row[field][k] for k in keys])


def _as_words(span: str) -> _Spread:
    return _Spread([span], lambda row: [row["text"][slice(*row[span])] if row[span] else None])


def _mentions(attributes: Sequence[str], row: Row) -> FlatRow:
    """The dominant mention in full, then every mention's score, and the spans as words."""
    mentions, text = row["attributes"], row["text"]
    dominant = mentions[0] if mentions else {}
    scores = {mention["attribute"]: mention["score"] for mention in mentions}
    cells = [*map(dominant.get, _OF_DOMINANT), "; ".join(scores) or None]
    cells += map(scores.get, attributes)
    for spans in _SPAN_LISTS:
        said = [
            f"{mention['attribute']}: {', '.join([text[start:end] for start, end in marked])}"
            for mention in mentions
            if (marked := mention[spans])
        ]
        cells.append("; ".join(said) or None)
    return cells
