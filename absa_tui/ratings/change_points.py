"""What really moved, and when: a search of every signal over each group's whole history."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from absa_tui.base.arrays import Floats
from absa_tui.ratings.arrays import Ints, ratio, slices
from absa_tui.ratings.splits import searched_p, splits
from absa_tui.ratings.timeline import FEWEST_REVIEWS, STRETCHES, Signals, Tallies, Timeline

FALSE_DISCOVERY_RATE = 0.05
AMPLE_VALUES = 25  # a series with fewer can show little, and gets less of the error to spend
ROUNDS = 3  # of searching a series, each on the parts that the last one left
CONFIRMING_Z = 2.0
WINDOWS_AT_ONCE = 2048


@dataclass(frozen=True)
class ChangePoints:
    """An entry per change. A series' next change ends its window, and its last one starts it."""

    groups: Ints
    signals: Ints
    windows: Ints  # [changes, 3] positions in the timeline's order: start, change, end
    before: Floats
    after: Floats
    before_reviews: Floats
    after_reviews: Floats
    q: Floats
    needed_p: float  # for a change in a series of interest 1 to be found; NaN if none was tested


def change_points(
    timeline: Timeline, signals: Signals, sources: Ints, length_bands: Ints
) -> ChangePoints:
    """Each source is compared with itself. A rate must also have moved among reviews of like
    length, since shorter reviews mention less of everything."""
    width = len(signals.is_rate)
    series, interest = _testable(timeline, signals)
    tallies = Tallies.of(timeline, signals, series, sources)
    found, cuts, q, allowance = _search(tallies, interest, series // width)

    same_as_next = np.diff(found, append=-1) == 0
    starts = np.where(np.roll(same_as_next, 1), np.roll(cuts, 1), 0)
    ends = np.where(same_as_next, np.roll(cuts, -1), STRETCHES)
    moved = splits(tallies, found, starts, ends).at(cuts)

    changed, renumbered = np.unique(series[found], return_inverse=True)
    strata = sources * (length_bands.max(initial=0) + 1) + length_bands
    alike = splits(Tallies.of(timeline, signals, changed, strata), renumbered, starts, ends)
    groups, kinds = np.divmod(series[found], width)
    z = np.where(signals.is_rate[kinds], alike.at(cuts).z, moved.z)
    kept = z * np.sign(moved.z) >= CONFIRMING_Z
    columns: dict[str, NDArray[Any]] = {
        "groups": groups,
        "signals": kinds,
        "windows": timeline.cuts[groups[:, None], np.column_stack([starts, cuts, ends])],
        "before": moved.before,
        "after": moved.after,
        "before_reviews": moved.before_reviews,
        "after_reviews": moved.after_reviews,
        "q": q,
    }
    return ChangePoints(**{name: v[kept] for name, v in columns.items()}, needed_p=allowance)


def _testable(timeline: Timeline, signals: Signals) -> tuple[Ints, Floats]:
    """The series worth a test, and the interest in each one's fall and rise. No date has a say in
    either, so they cannot fish for changes."""
    width = len(signals.is_rate)
    groups = timeline.groups[signals.reviews]
    series, values = np.unique((groups * width + signals.signals)[groups >= 0], return_counts=True)
    fewest = np.where(signals.is_rate[series % width], FEWEST_REVIEWS, 2 * FEWEST_REVIEWS)
    kept = timeline.can_split[series // width] & (values >= fewest)
    promise = np.minimum(values[kept] / AMPLE_VALUES, 1) ** 2
    return series[kept], signals.interest[series[kept] % width] * promise[:, None]


def _search(tallies: Tallies, interest: Floats, groups: Ints) -> tuple[Ints, Ints, Floats, float]:
    """The series, cut and q of each change, by series and date; and the p needed per interest.

    A series that changed is searched again on both sides, so that one change hides no other.
    """
    series = np.arange(len(interest))
    starts, ends = np.zeros_like(series), np.full_like(series, STRETCHES)
    cuts, p = _best_cuts(tallies, series, starts, ends, interest)
    scale = interest.sum() / _changed_groups(p * interest.sum(), groups)
    rounds = []
    for _ in range(ROUNDS):
        real = p * scale <= FALSE_DISCOVERY_RATE
        series, cuts = series[real], cuts[real]
        rounds.append((series, cuts, p[real] * scale))
        series = np.tile(series, 2)
        starts, ends = np.r_[starts[real], cuts], np.r_[cuts, ends[real]]
        cuts, p = _best_cuts(tallies, series, starts, ends, interest)
    series, cuts, q = map(np.concatenate, zip(*rounds, strict=True))
    order = np.lexsort((cuts, series))
    needed = ratio(np.array(FALSE_DISCOVERY_RATE), np.array(scale))
    return series[order], cuts[order], q[order], float(needed)


def _best_cuts(
    tallies: Tallies, series: Ints, starts: Ints, ends: Ints, interest: Floats
) -> tuple[Ints, Floats]:
    """The likeliest cut in each window of a series, and its p over the interest in it."""
    cuts, p = np.zeros_like(series), np.zeros(len(series))
    for part in slices(len(series), WINDOWS_AT_ONCE):
        found = splits(tallies, series[part], starts[part], ends[part])
        cuts[part] = np.abs(found.z).argmax(axis=1)
        z = found.at(cuts[part]).z
        keenness = interest[series[part], (z > 0).astype(int)]
        p[part] = np.where(z == 0, np.inf, searched_p(found, np.abs(z)) / keenness)
    return cuts, p


def _changed_groups(adjusted_p: Floats, groups: Ints) -> int:
    """How many groups Benjamini and Hochberg's rule picks by their best series; at least 1.

    False discoveries are counted in groups (Benjamini and Bogomolov, 2014), so that one real
    change does not let a false one in beside it.
    """
    best = np.full(groups.max(initial=0) + 1, np.inf)
    np.minimum.at(best, groups, adjusted_p)
    ranks = np.arange(1, len(best) + 1)
    return int(ranks[np.sort(best) <= FALSE_DISCOVERY_RATE * ranks].max(initial=1))
