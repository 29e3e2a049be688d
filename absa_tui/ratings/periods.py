"""Months, quarters and years as numbers that count from 1970."""

from datetime import date
from typing import Literal

import numpy as np

from absa_tui.ratings.arrays import Dates, Ints

Period = Literal["month", "quarter", "year"]
MONTHS: dict[Period, int] = {"month": 1, "quarter": 3, "year": 12}


def period_numbers(dates: Dates, period: Period) -> Ints:
    return dates.astype("datetime64[M]").astype(np.int64) // MONTHS[period]


def period_days(numbers: Ints, period: Period) -> list[tuple[date, date]]:
    """The first and the last day of each."""
    firsts, following = (
        _first_months(n, period).astype("datetime64[D]") for n in (numbers, numbers + 1)
    )
    lasts = following - np.timedelta64(1, "D")
    return list(zip(firsts.tolist(), lasts.tolist(), strict=True))


def period_labels(numbers: Ints, period: Period) -> tuple[str, ...]:
    """Such as "2024-03", "2024 Q1" or "2024"."""

    def label(month: str) -> str:
        year, number = month.rsplit("-", 1)
        return {"month": month, "quarter": f"{year} Q{(int(number) + 2) // 3}", "year": year}[
            period
        ]

    return tuple(map(label, _first_months(numbers, period).astype(str).tolist()))


def _first_months(numbers: Ints, period: Period) -> Dates:
    return (numbers * MONTHS[period]).astype("datetime64[M]")
