"""Ratings by month or quarter."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from absa_tui.ratings.arrays import Dates, Ints
from absa_tui.ratings.evidence import Evidence
from absa_tui.ratings.rating import Ratings, rate
from absa_tui.ratings.tables import Tables

Period = Literal["month", "quarter", "year"]
MONTHS: dict[Period, int] = {"month": 1, "quarter": 3, "year": 12}


@dataclass(frozen=True)
class Trend:
    """One row per group and period that has reviews, by group and then oldest first."""

    groups: Ints
    starts: Dates  # each period's first day
    labels: tuple[str, ...]  # "2024-03", "2024 Q1" or "2024"
    ratings: Ratings  # `low` and `high` are the band


def trend(
    evidence: Evidence,
    dates: Dates,
    tables: Tables,
    seed: int = 0,
    *,
    period: Period = "quarter",
    groups: Ints | None = None,
) -> Trend:
    """Each period is rated from its own reviews alone; without `groups`, all are one group."""
    owners = np.zeros(len(dates), np.int64) if groups is None else groups.astype(np.int64)
    kept = ~np.isnat(dates) & (owners >= 0)
    periods = dates[kept].astype("datetime64[M]").astype(np.int64) // MONTHS[period]
    first = periods.min(initial=0)
    span = periods.max(initial=0) - first + 1
    cells = np.full(len(dates), -1)
    found, cells[kept] = np.unique(owners[kept] * span + periods - first, return_inverse=True)
    months = ((found % span + first) * MONTHS[period]).astype("datetime64[M]")
    return Trend(
        groups=found // span,
        starts=months.astype("datetime64[D]"),
        labels=tuple(_label(month, period) for month in months.astype(str).tolist()),
        ratings=rate(evidence, cells, len(found), tables, seed),
    )


def _label(month: str, period: Period) -> str:
    year, number = month.rsplit("-", 1)
    return {"month": month, "quarter": f"{year} Q{(int(number) + 2) // 3}", "year": year}[period]
