"""Nested fields spread over columns, for CSV and for sheets."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from absa_tui.answers.table import Row, Table
from absa_tui.pack import OVERALL

Cells = list[Any]

_OF_DOMINANT = ("attribute", "score", "expected", "confidence")


def flatten(table: Table, attributes: Sequence[str]) -> tuple[list[str], Iterator[Cells]]:
    """The header and the rows, still one for each of the table's. `attributes` are the pack's."""
    header: list[str] = []
    spreaders: list[tuple[int, Callable[[Row], Cells]]] = []
    rest = iter(table.rows)
    first = list(islice(rest, 1))
    for place, column in enumerate(table.columns):
        if column == "columns":  # the input's own, which are the same in every row
            names = [f"{column}.{name}" for row in first for name in row[column]]
            spread: Callable[[Row], Cells] | None = _input_columns
        else:
            names, spread = _spreading(column, table.columns, attributes)
        header += names
        if spread:
            spreaders.insert(0, (place, spread))

    def rows() -> Iterator[Cells]:
        for row in chain(first, rest):
            cells = list(row.values())
            for place, spread in spreaders:
                cells[place : place + 1] = spread(row)
            yield cells

    return header, rows()


def _spreading(
    column: str, columns: Sequence[str], attributes: Sequence[str]
) -> tuple[list[str], Callable[[Row], Cells] | None]:
    if column == "attributes":
        scores = [f"scores.{name}" for name in attributes]
        names = [*_OF_DOMINANT, "attributes", *scores, "targets", "opinions"]
        return names, lambda row: _mentions(row, attributes)
    if column in ("scores", "predicted"):
        rated = [name for name in attributes if name != OVERALL]
        keys = rated if column == "scores" else [OVERALL, *rated]
        return [f"{column}.{key}" for key in keys], lambda row: [row[column][key] for key in keys]
    if column in ("target", "opinion") and "start" in columns:  # a span, shown as its words
        return [column], lambda row: [row["text"][slice(*row[column])] if row[column] else None]
    return [column], None


def _input_columns(row: Row) -> Cells:
    return list(row["columns"].values())


def _mentions(row: Row, attributes: Sequence[str]) -> Cells:
    """The dominant mention in full, then every mention's score, and the spans as words."""
    mentions, text = row["attributes"], row["text"]
    if not mentions:
        return [None] * (len(_OF_DOMINANT) + len(attributes) + 3)
    scores = {mention["attribute"]: mention["score"] for mention in mentions}
    cells = [*map(mentions[0].get, _OF_DOMINANT), "; ".join(scores), *map(scores.get, attributes)]
    for role in ("targets", "opinions"):
        said = [
            f"{mention['attribute']}: {', '.join([text[a:b] for a, b in mention[role]])}"
            for mention in mentions
            if mention[role]
        ]
        cells.append("; ".join(said) or None)
    return cells
