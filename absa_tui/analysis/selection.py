"""Which reviews are rated, and in what groups."""

from dataclasses import dataclass
from datetime import date

import numpy as np
from numpy.typing import NDArray

from absa_tui.errors import UserError
from absa_tui.reviews import Categories, Reviews

NO_VALUE = "(none)"
_VALUES_LISTED = 8


@dataclass(frozen=True)
class Selection:
    """Dates are inclusive. Conditions on one column are alternatives; on several, all must hold."""

    since: date | None = None
    until: date | None = None
    where: tuple[tuple[str, str], ...] = ()  # column, value
    group_by: str | None = None

    def __post_init__(self) -> None:
        if self.since and self.until and self.since > self.until:
            raise UserError(f"The first date, {self.since}, is after the last, {self.until}.")

    def describe(self) -> str:
        """Empty when everything is selected."""
        parts = [f"{column} = {value}" for column, value in self.where]
        parts += [f"since {self.since}"] * bool(self.since)
        parts += [f"until {self.until}"] * bool(self.until)
        return ", ".join(parts + [f"grouped by {self.group_by}"] * bool(self.group_by))

    def in_period(self, dates: NDArray[np.datetime64]) -> NDArray[np.bool_]:
        kept = np.ones(len(dates), bool)
        if self.since:
            kept &= dates >= np.datetime64(self.since)
        if self.until:
            kept &= dates <= np.datetime64(self.until)
        return kept

    def mask(self, reviews: Reviews) -> NDArray[np.bool_]:
        if (self.since or self.until) and np.isnat(reviews.dates).all():
            raise UserError("These reviews have no dates. Name the column with --column date=NAME.")
        kept = self.in_period(reviews.dates)
        for column in {name.casefold() for name, _ in self.where}:
            values = _with_missing(reviews.column(column))
            wanted = [value for name, value in self.where if name.casefold() == column]
            kept &= np.isin(values.codes, [c for v in wanted for c in _codes(values, column, v)])
        return kept

    def grouping(self, reviews: Reviews) -> Categories:
        return _with_missing(reviews.column(self.group_by)) if self.group_by else reviews.business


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
