"""Does a series differ before and after a cut? A test at every cut, and one over them all."""

import math
from dataclasses import dataclass

import numpy as np

from absa_tui.base.arrays import Floats, bounds, ranges
from absa_tui.ratings.arrays import Ints
from absa_tui.ratings.timeline import FEWEST_REVIEWS, Tallies

CONTINUITY = 0.25  # of a review. The textbook half is too timid once cuts are searched over
LEAST_DISPERSION = 0.15  # texts that happen to be alike must not make a trifle look certain
TINY = 1e-9


@dataclass(frozen=True)
class Splits:
    """Arrays are [windows, cuts]. Strata weigh the same on both sides, and one that lies wholly
    on one side counts for nothing."""

    before: Floats
    after: Floats
    before_reviews: Floats
    after_reviews: Floats
    z: Floats  # positive for a rise; 0 where a side has too few reviews

    def at(self, cuts: Ints) -> "Splits":
        """One cut of each window."""
        return Splits(*(values[np.arange(len(cuts)), cuts] for values in vars(self).values()))


def splits(tallies: Tallies, series: Ints, starts: Ints, ends: Ints) -> Splits:
    """Mantel and Haenszel's test at each cut of windows, each of one series from cut to cut.

    Rare complaints and ratings near five are skewed, so z is put on the scale of the binomial
    deviance, whose far tails are right.
    """
    depths = np.diff(tallies.firsts)[series]
    rows = ranges(tallies.firsts[series], depths)

    def total(by_row: Floats) -> Floats:
        return np.add.reduceat(by_row, bounds(depths)[:-1])

    def sides(running: Floats) -> tuple[Floats, Floats]:
        low, high = (running[rows, np.repeat(cut, depths), None] for cut in (starts, ends))
        inside = running[rows].clip(low, high)
        return inside - low, high - inside

    earlier, later = sides(tallies.counts)
    earlier_sum, later_sum = sides(tallies.totals)
    reviews = (earlier + later).clip(1)
    mean = (earlier_sum + later_sum) / reviews
    weights = earlier * later / reviews
    weight = total(weights).clip(TINY)
    before, after = total(earlier_sum * later / reviews), total(later_sum * earlier / reviews)
    dispersion = _dispersion(tallies, rows, bounds(depths)[:-1])[:, None]
    variance = dispersion * total(weights * mean * (1 - mean) * reviews / (reviews - 1).clip(1))

    excess = after - before
    excess = np.sign(excess) * (np.abs(excess) - CONTINUITY * dispersion).clip(0)
    later_share = total(weights * later / reviews) / weight
    pooled = (before + later_share * (after - before)) / weight
    skew = _deviance_ratio(pooled, excess / weight, later_share)
    counts = total(earlier * (weights > 0)), total(later * (weights > 0))
    z = excess * np.sqrt(skew / variance.clip(TINY)) * (np.minimum(*counts) >= FEWEST_REVIEWS)
    return Splits(before / weight, after / weight, *counts, z)


def _dispersion(tallies: Tallies, rows: Ints, firsts: Ints) -> Floats:
    """The variance of each series' values over that of noughts and ones with the same mean."""
    totals = tallies.totals[rows, -1]
    explained = totals**2 / tallies.counts[rows, -1].clip(1)
    spread, most = (np.add.reduceat(s - explained, firsts) for s in (tallies.squares[rows], totals))
    return np.asarray((spread / most.clip(TINY)).clip(LEAST_DISPERSION, 1))


def _deviance_ratio(pooled: Floats, difference: Floats, later_share: Floats) -> Floats:
    """The deviance of a two-by-two table over its Pearson statistic."""
    pooled = pooled.clip(TINY, 1 - TINY)

    def divergence(rate: Floats) -> Floats:
        rate = rate.clip(TINY, 1 - TINY)
        return rate * np.log(rate / pooled) + (1 - rate) * np.log((1 - rate) / (1 - pooled))

    earlier_share = 1 - later_share
    deviance = earlier_share * divergence(pooled - later_share * difference)
    deviance += later_share * divergence(pooled + earlier_share * difference)
    pearson = earlier_share * later_share * difference**2 / (pooled * (1 - pooled))
    return np.asarray(2 * deviance.clip(0) / pearson.clip(TINY))


def searched_p(found: Splits, z: Floats) -> Floats:
    """The chance that some cut of each window reaches `z` in one direction, if nothing changed.

    Neighbouring cuts share most of their reviews, which Efron's (1997) length formula allows for.
    """
    tested = np.minimum(found.before_reviews, found.after_reviews) >= FEWEST_REVIEWS
    odds = np.where(tested, found.before_reviews / found.after_reviews.clip(1), np.nan)
    angles = np.arccos(np.exp(-np.abs(np.nan_to_num(np.diff(np.log(odds)))) / 2))
    z = z.clip(TINY)
    further = np.tanh(0.4 * z[:, None] * angles).sum(axis=1) / z  # tanh(0.8x) is near 2Φ(x) - 1
    density = np.exp(-(z**2) / 2) / math.sqrt(2 * math.pi)
    return np.asarray(np.minimum(normal_tail(z) + further * density, 1))


def normal_tail(z: Floats) -> Floats:
    with np.errstate(invalid="ignore"):
        return np.asarray(np.vectorize(math.erfc, otypes=[float])(z / math.sqrt(2)) / 2)
