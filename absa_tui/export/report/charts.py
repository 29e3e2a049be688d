"""Where a chart's marks go. Places are in percent, so that a chart stretches to any width."""

from dataclasses import dataclass

import numpy as np

from absa_tui.analysis import Analysis
from absa_tui.answers.over_time import trend_of
from absa_tui.answers.problems import Finding
from absa_tui.answers.quotes import QuoteFilter, review_rows
from absa_tui.base.arrays import Floats
from absa_tui.ratings import Period
from absa_tui.ratings.arrays import BEST, WORST, Dates
from absa_tui.ratings.periods import MONTHS, period_numbers

_SHORTEST_REACH = 0.25  # so that a small share looks small
_MOST_POINTS = 24
_ENOUGH_REVIEWS = 8  # in an average period
_FEWEST_REVIEWS = 5  # in a period that is drawn; fewer would bend the line by chance


@dataclass(frozen=True)
class TrendPanel:
    """SVG points, from the first period and the best rating at 0,0 to the others at 100,100."""

    attribute: str
    line: str
    band: str


@dataclass(frozen=True)
class TrendChart:
    period: Period
    first: str
    last: str
    panels: list[TrendPanel]


def part_of(value: float, whole: float) -> str:
    return f"{100 * value / whole:.1f}%"


def on_scale(rating: float) -> str:
    return part_of(rating - WORST, BEST - WORST)


def reach(findings: list[Finding]) -> float:
    """The share at the far end of these findings' bars."""
    shares = [share for one in findings for share in (one.high, one.peer_rate)]
    return float(np.nanmax([*shares, _SHORTEST_REACH]))


def trend_chart(analysis: Analysis, group: int) -> TrendChart | None:
    """None unless some attribute is rated in two periods."""
    dates = analysis.reviews.dates[review_rows(analysis, QuoteFilter(group))]
    period = _period(dates[~np.isnat(dates)])
    if period is None:
        return None
    found = trend_of(analysis, group, period)
    days, ratings = np.array([first.toordinal() for first, _ in found.days]), found.ratings
    shown = np.flatnonzero(ratings.reviews >= _FEWEST_REVIEWS)
    if len(shown) < 2:
        return None
    first, last = shown[0], shown[-1]
    across = 100 * (days - days[first]) / (days[last] - days[first])
    panels = []
    for column, name in enumerate(analysis.attributes):
        rated = shown[~np.isnan(ratings.corrected[shown, column])]
        if len(rated) > 1:
            line = _points(across[rated], ratings.corrected[rated, column])
            upper = _points(across[rated], ratings.high[rated, column])
            lower = _points(across[rated[::-1]], ratings.low[rated[::-1], column])
            panels.append(TrendPanel(name, line, f"{upper} {lower}"))
    return TrendChart(period, found.labels[first], found.labels[last], panels) if panels else None


def _period(dates: Dates) -> Period | None:
    """The shortest that has enough reviews and not too many points; failing that, the longest."""
    if len(dates) < 2 * _ENOUGH_REVIEWS:
        return None
    chosen = None
    for period in MONTHS:
        points = int(np.ptp(period_numbers(dates, period))) + 1
        if points > 1:
            chosen = period
            if points <= min(_MOST_POINTS, len(dates) / _ENOUGH_REVIEWS):
                break
    return chosen


def _points(across: Floats, ratings: Floats) -> str:
    down = 100 * (BEST - ratings) / (BEST - WORST)
    return " ".join(f"{x:.0f},{y:.0f}" for x, y in zip(across.tolist(), down.tolist(), strict=True))
