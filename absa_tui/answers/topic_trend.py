"""Is a complaint coming or going? One topic's shares, period by period."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from absa_tui.analysis import Analysis
from absa_tui.answers.quotes import QuoteFilter, review_rows
from absa_tui.answers.topics import topic_verdicts
from absa_tui.base.arrays import Floats
from absa_tui.ratings.arrays import Ints
from absa_tui.ratings.periods import Period, period_days, period_labels, period_numbers
from absa_tui.ratings.rates import wilson_interval


@dataclass(frozen=True)
class RateTrend:
    """A row for each period that has reviews, oldest first. Shares are plain counts."""

    labels: tuple[str, ...]
    days: list[tuple[date, date]]
    reviews: Ints
    count: Ints  # those on the side asked for
    rate: Floats
    low: Floats
    high: Floats


def topic_trend(
    analysis: Analysis,
    group: int | None,
    topic: int,
    period: Period = "quarter",
    praised: bool = False,
) -> RateTrend:
    rows = review_rows(analysis, QuoteFilter(group))
    rows = rows[~np.isnat(analysis.reviews.dates[rows])]
    numbers, periods, reviews = np.unique(
        period_numbers(analysis.reviews.dates[rows], period),
        return_inverse=True,
        return_counts=True,
    )
    verdicts = topic_verdicts(analysis)["praises" if praised else "complaints"]
    has_verdict = np.isin(rows, verdicts.reviews[verdicts.topics == topic])
    count = np.bincount(periods[has_verdict], minlength=len(numbers))
    labels, days, rate = (
        period_labels(numbers, period),
        period_days(numbers, period),
        count / reviews,
    )
    return RateTrend(labels, days, reviews, count, rate, *wilson_interval(rate, reviews))
