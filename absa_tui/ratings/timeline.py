"""Each group's history cut into stretches, and running totals of what its reviews say."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from absa_tui.base.arrays import Flags, Floats, Indices, bounds, ranges
from absa_tui.ratings.arrays import Dates, Ints

# Where a change may start, as the share of a group's reviews that come before it. The cuts are
# closest at the recent end, where a change has had the least time to show.
CUTS = np.r_[0, 0.03, 0.06, np.arange(3, 30) / 32, 1 - 0.07 * 0.7 ** np.arange(10), 1]
STRETCHES = len(CUTS) - 1
FEWEST_REVIEWS = 5  # on each side of a cut


@dataclass(frozen=True)
class Signals:
    """What may change, each from 0 to 1. The first three arrays hold an entry per value."""

    reviews: Ints
    signals: Ints
    values: Floats
    is_rate: Flags  # [signals] whether a review with no value counts as 0, or is left out
    interest: Floats  # [signals, 2] how keenly a fall and a rise are looked for


@dataclass(frozen=True)
class Timeline:
    """Reviews of one day share a stretch, so some stretches are empty."""

    groups: Ints  # per review; negative if it has no group or no date
    stretches: Ints  # per review
    order: Ints  # the dated reviews, by group and then oldest first
    cuts: Ints  # [groups, cuts] positions in `order`

    @classmethod
    def of(cls, groups: Ints, group_count: int, dates: Dates) -> "Timeline":
        groups = np.where(np.isnat(dates), -1, groups).astype(np.int64)
        order = np.flatnonzero(groups >= 0)
        days = dates[order].astype(np.int64)
        keys = (groups[order] << 32) + days - days.min(initial=0)
        order, keys = order[np.argsort(keys)], np.sort(keys)
        edges = bounds(np.bincount(groups[order], minlength=group_count))
        places = edges[:-1, None] + np.rint(np.diff(edges)[:, None] * CUTS).astype(np.int64)
        first_of_day = np.append(np.searchsorted(keys, keys), len(keys))
        cuts = first_of_day[places]
        stretches = np.zeros(len(groups), np.int64)
        stretches[order] = np.repeat(
            np.tile(np.arange(STRETCHES), group_count), np.diff(cuts).ravel()
        )
        return cls(groups, stretches, order, cuts)

    @cached_property
    def can_split(self) -> Flags:
        """Per group, whether any cut has enough reviews on both sides."""
        earlier, later = self.cuts - self.cuts[:, :1], self.cuts[:, -1:] - self.cuts
        return np.asarray((np.minimum(earlier, later) >= FEWEST_REVIEWS).any(axis=1))


@dataclass(frozen=True)
class Tallies:
    """A series is one signal in one group. It has a row for each stratum of that group."""

    firsts: Indices  # each series' first row, plus the end
    counts: Floats  # [rows, cuts] the reviews before each cut
    totals: Floats  # the sum of their values
    squares: Floats  # [rows] the sum of all the squared values

    @classmethod
    def of(cls, timeline: Timeline, signals: Signals, series: Ints, strata: Ints) -> "Tallies":
        """`series` holds group × signal count + signal, ascending. `strata` is per review."""
        width, kinds = len(signals.is_rate), int(strata.max(initial=0)) + 1
        dated = timeline.order
        layers, layer_of = np.unique(timeline.groups * kinds + strata, return_inverse=True)
        first_layers = np.searchsorted(layers, np.arange(len(timeline.cuts) + 1) * kinds)
        starts, depths = first_layers[series // width], np.diff(first_layers)[series // width]
        firsts = bounds(depths)

        keys = timeline.groups[signals.reviews] * width + signals.signals
        owners = np.searchsorted(series, keys)
        wanted = np.append(series, np.iinfo(np.int64).max)[owners] == keys
        reviews, values, owners = signals.reviews[wanted], signals.values[wanted], owners[wanted]
        rows = firsts[owners] + layer_of[reviews] - starts[owners]

        counts = _running(rows, timeline.stretches[reviews], None, firsts[-1])
        everyone = _running(layer_of[dated], timeline.stretches[dated], None, len(layers))
        is_rate = np.repeat(signals.is_rate[series % width], depths)
        counts[is_rate] = everyone[ranges(starts, depths)[is_rate]]
        totals = _running(rows, timeline.stretches[reviews], values, firsts[-1])
        squares = np.bincount(rows, np.square(values), firsts[-1]).astype(np.float64)
        return cls(firsts, counts, totals, squares)


def _running(rows: Ints, stretches: Ints, values: Floats | None, row_count: int) -> Floats:
    """[rows, cuts] the sum of the values, or else their number, before each cut."""
    sums = np.bincount(rows * len(CUTS) + stretches + 1, values, row_count * len(CUTS))
    return sums.reshape(row_count, len(CUTS)).cumsum(axis=1, dtype=float)
