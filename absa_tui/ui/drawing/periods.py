"""A rating or a share, period by period, in the one shape that the chart and its list draw."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from absa_tui.answers import wording
from absa_tui.answers.topic_trend import RateTrend
from absa_tui.base.arrays import Floats
from absa_tui.ratings import Period, Trend
from absa_tui.ratings.arrays import BEST, WORST, Ints
from absa_tui.ui.drawing.bars import Labeller, rounded_out
from absa_tui.ui.drawing.chart import Series, band_chart
from absa_tui.ui.drawing.text import Part, joined, line

_PERIODS: tuple[Period, ...] = ("quarter", "month", "year")


def next_period(period: Period) -> Period:
    return _PERIODS[(_PERIODS.index(period) + 1) % len(_PERIODS)]


@dataclass(frozen=True)
class Periods:
    """Oldest first. A value is NaN where nothing was judged."""

    labels: Sequence[str]
    days: Sequence[tuple[date, date]]
    reviews: Ints
    counts: Ints  # of the reviews that judge, complain or praise
    verb: str  # which of those
    values: Floats
    low: Floats
    high: Floats
    is_share: bool

    @classmethod
    def of_rating(cls, trend: Trend, attribute: int) -> "Periods":
        found = trend.ratings
        return cls(
            trend.labels,
            trend.days,
            found.reviews,
            found.mentions[:, attribute],
            "judge it",
            found.corrected[:, attribute],
            found.low[:, attribute],
            found.high[:, attribute],
            is_share=False,
        )

    @classmethod
    def of_share(cls, trend: RateTrend, praised: bool) -> "Periods":
        verb, figures = "praise it" if praised else "complain", (trend.rate, trend.low, trend.high)
        return cls(trend.labels, trend.days, trend.reviews, trend.count, verb, *figures, True)

    @property
    def worded(self) -> Labeller:
        return wording.share if self.is_share else wording.rating

    def chart(self, marked: int | None, width: int, height: int) -> list[Part]:
        known = np.flatnonzero(~np.isnan(self.low))
        if not len(known):
            return ["", (" No review judges this, so there is nothing to draw.", "muted")]
        values, low, high = self.values[known], self.low[known], self.high[known]
        if self.is_share:  # the wide band of a period with few reviews may run off the top
            ends = rounded_out([0, values.max(), float(np.median(high))], 0.1, 0, 1)
        else:
            ends = rounded_out([low.min(), high.max()], 0.5, WORST, BEST)
        times = np.array([self.days[point][0].toordinal() for point in known.tolist()], float)
        series = Series(times, values, low, high, [self.labels[point] for point in known.tolist()])
        nearest = None if marked is None else int(np.abs(known - marked).argmin())
        return [*band_chart(series, ends, self.worded, nearest, width, height)]

    def facts(self, point: int) -> Part:
        worded, reviews = self.worded, wording.counted(self.reviews[point], "review")
        likely = f"likely {worded(self.low[point])} to {worded(self.high[point])}"
        return joined(
            [
                line((self.labels[point], "bold"), " ", worded(self.values[point])),
                "" if np.isnan(self.low[point]) else likely,
                f"{self.counts[point]:,} of {reviews} {self.verb}",
            ]
        )
