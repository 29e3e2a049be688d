"""Ratings by month, quarter or year."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

import numpy as np

from absa_tui.ratings.arrays import Dates, Ints
from absa_tui.ratings.rating import Ratings, rate
from absa_tui.ratings.sources import Evened

Period = Literal["month", "quarter", "year"]
MONTHS: dict[Period, int] = {"month": 1, "quarter": 3, "year": 12}


@dataclass(frozen=True)
class Trend:
    """One row per group and period that has reviews, by group and then oldest first."""

    groups: Ints
    starts: Dates  # each period's first day
    ends: Dates  # and its last
    labels: tuple[str, ...]  # "2024-03", "2024 Q1" or "2024"
    ratings: Ratings  # `low` and `high` are the band

    @property
    def days(self) -> list[tuple[date, date]]:
        return list(zip(self.starts.tolist(), self.ends.tolist(), strict=True))


def trend(evened: Evened, dates: Dates, seed: int = 0, *, period: Period = "quarter") -> Trend:
    """Each period is rated from its own reviews, as if it had its group's usual mix of sources."""
    owners, length = evened.groups.astype(np.int64), MONTHS[period]
    kept = ~np.isnat(dates) & (owners >= 0)
    periods = dates[kept].astype("datetime64[M]").astype(np.int64) // length
    first = periods.min(initial=0)
    span = periods.max(initial=0) - first + 1
    cells = np.full(len(dates), -1)
    found, cells[kept] = np.unique(owners[kept] * span + periods - first, return_inverse=True)
    months = ((found % span + first) * length).astype("datetime64[M]")
    following = (months + np.timedelta64(length, "M")).astype("datetime64[D]")
    return Trend(
        groups=found // span,
        starts=months.astype("datetime64[D]"),
        ends=following - np.timedelta64(1, "D"),
        labels=tuple(_label(month, period) for month in months.astype(str).tolist()),
        ratings=rate(evened.imputed, cells, len(found), seed),
    )


def _label(month: str, period: Period) -> str:
    year, number = month.rsplit("-", 1)
    return {"month": month, "quarter": f"{year} Q{(int(number) + 2) // 3}", "year": year}[period]
