"""Array work on columns of repeating labels."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from absa_tui.reviews.model import Categories


def categorise(values: Sequence[str | None], codes: NDArray[np.integer]) -> Categories:
    """Rows that point into `values`, or are -1. Equal values merge; empty and unused ones go."""
    used = np.bincount(codes + 1, minlength=len(values) + 1)[1:].tolist()
    labels = sorted({value for value, count in zip(values, used, strict=True) if value and count})
    place: dict[str | None, int] = {label: code for code, label in enumerate(labels)}
    recode = np.array([*(place.get(value, -1) for value in values), -1], np.int32)
    return Categories(recode[codes], labels)


def constant(label: str | None, length: int) -> Categories:
    return categorise([label], np.zeros(length, np.int32))


def relabel(column: Categories, change: Callable[[str], str | None]) -> Categories:
    return categorise([change(label) for label in column.labels], column.codes)


def pick(column: Categories, rows: NDArray[np.integer]) -> Categories:
    """The given rows; -1 gives a missing value."""
    return categorise(column.labels, np.append(column.codes, -1)[rows])


def join(columns: Sequence[Categories]) -> Categories:
    """One after the other."""
    starts = np.cumsum([0, *(len(column.labels) for column in columns)])
    codes = [
        np.where(c.codes < 0, -1, c.codes + at) for c, at in zip(columns, starts, strict=False)
    ]
    labels = [label for column in columns for label in column.labels]
    return categorise(labels, np.concatenate(codes))


def fill(first: Categories, *others: Categories) -> Categories:
    """For each row the first value that is not missing."""
    for other in others:
        codes = np.where(other.codes < 0, -1, other.codes + len(first.labels))
        first = categorise(
            first.labels + other.labels, np.where(first.codes < 0, codes, first.codes)
        )
    return first
