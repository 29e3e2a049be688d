"""A table as exports and Python callers see it: plain values, made as they are read."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

Row = dict[str, Any]

DECIMALS = 4


@dataclass(frozen=True)
class Table:
    """`rows` can be read once. Values are JSON's: a missing one is None, a date is ISO text."""

    columns: tuple[str, ...]
    rows: Iterable[Row]


def plain(values: ArrayLike) -> list[Any]:
    """An array, flattened, as JSON's values."""
    array = np.ravel(values)
    if array.dtype.kind == "M":
        return [day and day.isoformat() for day in array.tolist()]
    if array.dtype.kind != "f":
        return list(array.tolist())
    return [None if math.isnan(v) else v for v in array.astype(float).round(DECIMALS).tolist()]


def by_attribute(
    businesses: Sequence[str], attributes: Sequence[str], values: Mapping[str, ArrayLike]
) -> Table:
    """A row per business and attribute, from arrays that broadcast to [businesses, attributes]."""
    shape = len(businesses), len(attributes)
    names = {"business": np.array(businesses, object)[:, None], "attribute": np.array(attributes)}
    columns = {**names, **values}

    def rows() -> Iterator[Row]:
        cells = [plain(np.broadcast_to(column, shape)) for column in columns.values()]
        for row in zip(*cells, strict=True):
            yield dict(zip(columns, row, strict=True))

    return Table(tuple(columns), rows())
