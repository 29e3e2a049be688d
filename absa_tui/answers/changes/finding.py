"""From what the search found to what is worth telling: each thing measured, and told once."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from absa_tui.analysis import Analysis
from absa_tui.answers.changes.change import RATES, Change
from absa_tui.answers.changes.search import ChangeSearch, Watched, search
from absa_tui.answers.once import once
from absa_tui.answers.over_time import evened_by_group
from absa_tui.answers.table import DECIMALS, Row, Table
from absa_tui.answers.wording import label
from absa_tui.base.arrays import Floats, ranges
from absa_tui.ratings.arrays import BEST, WORST, Ints
from absa_tui.ratings.bootstrap import Z95
from absa_tui.ratings.difference import between_periods
from absa_tui.ratings.rates import wilson_interval

SMALLEST_RATE, SMALLEST_MARK = 0.01, 0.1  # a smaller change would not show in the figures

_FIGURES = ("before", "recent", "change", "low", "high", "q", "before_reviews", "recent_reviews")
_COLUMNS = ("business", "attribute", "topic", "measure", *_FIGURES)
_DATES = ("before_from", "recent_from", "recent_to")


def changes_of(analysis: Analysis, group: int | None = None) -> list[Change]:
    """Of one group or of all, the steepest worsening first."""
    return _by_group(analysis).get(group, [])


@once
def _by_group(analysis: Analysis) -> dict[int | None, list[Change]]:
    told: dict[int | None, list[Change]] = {}
    for group, found in groupby(_measured(analysis, search(analysis)), lambda one: one.group):
        own = list(dict.fromkeys(found))
        told[group] = [one for one in own if not any(_tells_better(other, one) for other in own)]
    told[None] = [one for own in told.values() for one in own]
    return {group: sorted(own, key=lambda one: one.improvement) for group, own in told.items()}


def _tells_better(other: Change, one: Change) -> bool:
    """Whether `other` is the same news as `one`, and more to the point."""
    at_once = other.before_from < one.since <= other.until
    if other is one or other.worse != one.worse or not at_once:
        return False
    if one.measure == "stars":
        return other.measure != "stars"
    if other.attribute != one.attribute:
        return False
    if one.measure == "praise" and other.measure == "complaints":
        return one.topic in (None, other.topic)
    if one.measure == other.measure == "rating":  # its words and its sub-ratings both moved
        return (other.q, other.since) < (one.q, one.since)
    return other.measure == one.measure and one.topic is None and other.topic is not None


def _measured(analysis: Analysis, found: ChangeSearch) -> Iterator[Change]:
    """By group. A rating counts only if it moved as its attribute's scores did."""
    points, dates = found.points, analysis.reviews.dates[found.timeline.order]
    figures = _figures(analysis, found)
    for index, (start, cut, end) in enumerate(points.windows.tolist()):
        group, watched = int(points.groups[index]), found.watched[points.signals[index]]
        before, recent, low, high = figures[index].tolist()
        reviews = points.before_reviews[index], points.after_reviews[index]
        if watched.measure == "rating":
            reviews = cut - start, end - cut
        agrees = low > 0 if points.after[index] > points.before[index] else high < 0
        smallest = SMALLEST_RATE if watched.measure in RATES else SMALLEST_MARK
        if agrees and abs(recent - before) >= smallest:
            yield Change(
                group,
                watched.measure,
                watched.attribute,
                watched.topic,
                _name(analysis, watched),
                before_from=dates[start].item(),
                since=dates[cut].item(),
                until=dates[end - 1].item(),
                ongoing=bool(end == found.timeline.cuts[group, -1]),
                before=before,
                recent=recent,
                low=low,
                high=high,
                before_reviews=int(reviews[0]),
                recent_reviews=int(reviews[1]),
                q=float(points.q[index]),
            )


def _name(analysis: Analysis, watched: Watched) -> str:
    if watched.topic is not None:
        return analysis.scheme.topics[watched.topic].name
    return "Stars" if watched.measure == "stars" else label(analysis.attributes[watched.attribute])


def _figures(analysis: Analysis, found: ChangeSearch) -> Floats:
    """[changes, 4]: before, after, and the 95% interval of the difference."""
    points = found.points
    measures = np.array([one.measure for one in found.watched])[points.signals]
    figures = _rate_figures(found)
    for index in np.flatnonzero(measures == "stars").tolist():
        figures[index] = _stars_figures(analysis, found, index)
    rated = np.flatnonzero(measures == "rating")
    figures[rated] = _rating_figures(analysis, found, rated)
    return figures


def _rate_figures(found: ChangeSearch) -> Floats:
    """The interval is Newcombe's (1998), from each side's Wilson interval."""
    before, after = found.points.before.clip(0, 1), found.points.after.clip(0, 1)
    before_low, before_high = wilson_interval(before, found.points.before_reviews)
    after_low, after_high = wilson_interval(after, found.points.after_reviews)
    low = after - before - np.hypot(after - after_low, before_high - before)
    high = after - before + np.hypot(after_high - after, before - before_low)
    return np.column_stack([before, after, low, high])


def _stars_figures(analysis: Analysis, found: ChangeSearch, index: int) -> list[float]:
    points = found.points
    start, cut, end = points.windows[index]
    earlier, later = np.split(
        analysis.reviews.stars[found.timeline.order[start:end]], [cut - start]
    )
    variance = np.nanvar(earlier) / points.before_reviews[index]
    variance += np.nanvar(later) / points.after_reviews[index]
    before, after = WORST + (BEST - WORST) * np.array([points.before[index], points.after[index]])
    reach = Z95 * np.sqrt(variance)
    return [before, after, after - before - reach, after - before + reach]


def _rating_figures(analysis: Analysis, found: ChangeSearch, indices: Ints) -> Floats:
    """The ratings that a comparison of the same two periods gives."""
    windows, pair_of = np.unique(found.points.windows[indices], axis=0, return_inverse=True)
    starts, cuts, ends = windows.T
    places, pairs = ranges(starts, ends - starts), np.repeat(np.arange(len(windows)), ends - starts)
    reviews = evened_by_group(analysis).take(found.timeline.order[places])
    sides = 2 * pairs + (places >= cuts[pairs])
    moved = between_periods(reviews, sides, len(windows), analysis.seed)
    attributes = np.array([one.attribute for one in found.watched])[found.points.signals[indices]]
    cells = pair_of.ravel(), attributes
    return np.column_stack([v[cells] for v in (moved.first, moved.second, moved.low, moved.high)])


def changes_table(analysis: Analysis) -> Table:
    scheme, columns = analysis.scheme, (*_COLUMNS, *_DATES, "note")

    def row(one: Change) -> Row:
        topic = None if one.topic is None else scheme.topics[one.topic].code
        names = analysis.labels[one.group], scheme.attributes[one.attribute], topic, one.measure
        figures = (round(getattr(one, name), DECIMALS) for name in _FIGURES)
        days = (day.isoformat() for day in (one.before_from, one.since, one.until))
        return dict(zip(columns, (*names, *figures, *days, one.sentence), strict=True))

    return Table(columns, map(row, changes_of(analysis)))
