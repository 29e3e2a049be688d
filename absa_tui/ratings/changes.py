"""Which ratings really moved: a recent period against the one before, over all businesses."""

from dataclasses import dataclass

import numpy as np

from absa_tui.ratings.arrays import Dates, Flags, Floats, Ints
from absa_tui.ratings.difference import Difference, compare
from absa_tui.ratings.evidence import Evidence
from absa_tui.ratings.tables import Tables

FALSE_DISCOVERY_RATE = 0.05
FEWEST_REVIEWS = 5  # on each side; a test with fewer has no power and only costs the others some
WINDOWS = (3, 6, 12)  # months
AMPLE_REVIEWS = 30

Span = tuple[np.datetime64, np.datetime64]  # first and last day


@dataclass(frozen=True)
class Changes:
    """Arrays are [groups, attributes]. Without dates the spans are NaT and nothing is tested."""

    before: Span
    recent: Span
    difference: Difference  # recent less before
    q: Floats  # p corrected for false discoveries; NaN where there were too few reviews to test
    found: Flags


def changes(
    evidence: Evidence,
    groups: Ints,
    group_count: int,
    dates: Dates,
    sources: Ints,
    tables: Tables,
    seed: int = 0,
    *,
    months: int | None = None,
    spans: tuple[Span, Span] | None = None,
) -> Changes:
    """Compare the last `months` with as many before them, or else the two `spans` given.

    With neither, the window is the shortest that gives a typical business ample reviews.
    """
    dates = np.where(groups >= 0, dates, np.datetime64("NaT", "D"))
    before, recent = spans or _last_spans(dates, months or _window(dates, groups))
    is_recent = _within(dates, recent)
    kept = is_recent | _within(dates, before)
    difference = compare(
        evidence.take(kept),
        groups[kept],
        group_count,
        is_recent[kept],
        sources[kept],
        tables,
        seed,
        same_business=True,
    )
    tested = np.minimum(difference.first_reviews, difference.second_reviews) >= FEWEST_REVIEWS
    q = np.full(tested.shape, np.nan)
    q[tested] = false_discovery_q(difference.p[tested])
    return Changes(before, recent, difference, q, q <= FALSE_DISCOVERY_RATE)


def false_discovery_q(p: Floats) -> Floats:
    """Benjamini and Hochberg's adjusted p-values."""
    largest_first = np.argsort(-p)
    q = np.empty(len(p))
    q[largest_first] = np.minimum.accumulate(p[largest_first] * len(p) / np.arange(len(p), 0, -1))
    return q


def _within(dates: Dates, span: Span) -> Flags:
    return (dates >= span[0]) & (dates <= span[1])


def _last_spans(dates: Dates, months: int) -> tuple[Span, Span]:
    last = np.fmax.reduce(dates, initial=np.datetime64("NaT", "D"))
    day, length = np.timedelta64(1, "D"), np.timedelta64(round(months * 365.25 / 12), "D")
    return (last - 2 * length + day, last - length), (last - length + day, last)


def _window(dates: Dates, groups: Ints) -> int:
    """Chosen from the dates alone, never from the ratings, so it cannot fish for changes."""
    for months in WINDOWS[:-1]:
        counts = [
            np.bincount(groups[_within(dates, span)], minlength=groups.max(initial=0) + 1)
            for span in _last_spans(dates, months)
        ]
        smaller, active = np.minimum(*counts), np.maximum(*counts) > 0
        if active.any() and np.median(smaller[active]) >= AMPLE_REVIEWS:
            return months
    # A history too short for two long windows is compared over the longest that it can fill.
    known = dates[~np.isnat(dates)]
    history = int(np.ptp(known.astype(np.int64))) / 365.25 * 12 if len(known) else 0
    return max((months for months in WINDOWS if 1.5 * months <= history), default=1)
