"""Ratings by month, quarter or year."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from absa_tui.ratings.arrays import Dates, Ints
from absa_tui.ratings.periods import Period, period_days, period_labels, period_numbers
from absa_tui.ratings.rating import Ratings, rate
from absa_tui.ratings.sources import Evened


@dataclass(frozen=True)
class Trend:
    """One row per group and period that has reviews, by group and then oldest first."""

    groups: Ints
    days: list[tuple[date, date]]  # each period's first and last
    labels: tuple[str, ...]
    ratings: Ratings  # `low` and `high` are the band


def trend(evened: Evened, dates: Dates, seed: int = 0, *, period: Period = "quarter") -> Trend:
    """Each period is rated from its own reviews, as if it had its group's usual mix of sources."""
    owners = evened.groups.astype(np.int64)
    kept = ~np.isnat(dates) & (owners >= 0)
    periods = period_numbers(dates[kept], period)
    first = periods.min(initial=0)
    span = periods.max(initial=0) - first + 1
    cells = np.full(len(dates), -1)
    found, cells[kept] = np.unique(owners[kept] * span + periods - first, return_inverse=True)
    numbers = found % span + first
    return Trend(
        groups=found // span,
        days=period_days(numbers, period),
        labels=period_labels(numbers, period),
        ratings=rate(evened.imputed, cells, len(found), seed),
    )
