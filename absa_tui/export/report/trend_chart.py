"""The points of a group's trend lines and their bands."""

from dataclasses import dataclass

import numpy as np

from absa_tui.analysis import Analysis
from absa_tui.answers.over_time import trend_of
from absa_tui.ratings import Period
from absa_tui.ratings.arrays import BEST, Dates, Floats
from absa_tui.ratings.trend import MONTHS

_MOST_POINTS = 24
_ENOUGH_REVIEWS = 5  # in an average period


@dataclass(frozen=True)
class Panel:
    """SVG points: x from 0 to 100, and y from 0 at the best rating to 40 at the worst."""

    attribute: str
    line: str
    band: str
    latest: float


@dataclass(frozen=True)
class TrendChart:
    period: Period
    first: str
    last: str
    panels: list[Panel]


def trend_chart(analysis: Analysis, group: int) -> TrendChart | None:
    """None unless the reviews span two periods."""
    dates = analysis.reviews.dates[analysis.groups == group]
    period = _period(dates[~np.isnat(dates)])
    if period is None:
        return None
    found = trend_of(analysis, group, period)
    days, ratings = found.starts.astype(np.int64), found.ratings
    across = 100 * (days - days[0]) / (days[-1] - days[0])
    around = np.append(across, across[::-1])
    panels = [
        Panel(
            name,
            _points(across, ratings.corrected[:, at]),
            _points(around, np.append(ratings.high[:, at], ratings.low[::-1, at])),
            ratings.corrected[-1, at],
        )
        for at, name in enumerate(analysis.attributes)
    ]
    return TrendChart(period, found.labels[0], found.labels[-1], panels)


def _period(dates: Dates) -> Period | None:
    """The shortest that has enough reviews and not too many points; failing that, the longest."""
    months, chosen = dates.astype("datetime64[M]").astype(np.int64), None
    for period, length in MONTHS.items() if len(dates) else ():
        points = int(np.ptp(months // length)) + 1
        if points > 1:
            chosen = period
            if points <= min(_MOST_POINTS, len(dates) / _ENOUGH_REVIEWS):
                break
    return chosen


def _points(across: Floats, ratings: Floats) -> str:
    pairs = zip(across.tolist(), (10 * (BEST - ratings)).tolist(), strict=True)
    return " ".join(f"{x:.0f},{y:.1f}" for x, y in pairs if not np.isnan(y))
