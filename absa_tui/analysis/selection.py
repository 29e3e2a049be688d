"""Which reviews are rated, and in what groups."""

import numpy as np
from numpy.typing import NDArray

from absa_tui.analysis.settings import Selection
from absa_tui.base.arrays import Indices
from absa_tui.base.errors import UserError
from absa_tui.reviews import Categories, Reviews

NO_VALUE = "(none)"
_VALUES_LISTED = 8


def in_period(selection: Selection, dates: NDArray[np.datetime64]) -> NDArray[np.bool_]:
    kept = np.ones(len(dates), bool)
    if selection.since:
        kept &= dates >= np.datetime64(selection.since)
    if selection.until:
        kept &= dates <= np.datetime64(selection.until)
    return kept


def selected_rows(selection: Selection, reviews: Reviews) -> Indices:
    if (selection.since or selection.until) and np.isnat(reviews.dates).all():
        raise UserError("These reviews have no dates. Name the column with --column date=NAME.")
    kept = in_period(selection, reviews.dates)
    for column in {name.casefold() for name, _ in selection.where}:
        values = _with_missing(reviews.column(column))
        wanted = [value for name, value in selection.where if name.casefold() == column]
        kept &= np.isin(values.codes, [c for v in wanted for c in _codes(values, column, v)])
    return np.flatnonzero(kept)


def group_column(selection: Selection, reviews: Reviews) -> Categories:
    name = selection.group_by
    return _with_missing(reviews.column(name)) if name else reviews.business


def _with_missing(values: Categories) -> Categories:
    if (values.codes >= 0).all():
        return values
    codes = np.where(values.codes < 0, np.int32(len(values.labels)), values.codes)
    return Categories(codes, [*values.labels, NO_VALUE])


def _codes(values: Categories, column: str, value: str) -> list[int]:
    """The exact value if it is there, or else the same in another letter case."""
    if value in values.labels:
        return [values.labels.index(value)]
    wanted = value.strip().casefold() or NO_VALUE
    codes = [code for code, label in enumerate(values.labels) if label.casefold() == wanted]
    if not codes:
        similar = [label for label in values.labels if wanted in label.casefold()] or values.labels
        listed = ", ".join(label[:40] for label in similar[:_VALUES_LISTED])
        more = ", ..." if len(similar) > _VALUES_LISTED else "."
        raise UserError(f"No review has {column} = {value}. There is: {listed}{more}")
    return codes
