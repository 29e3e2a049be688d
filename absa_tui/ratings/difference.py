"""Is one set of reviews rated differently from another?"""

import math
from dataclasses import dataclass

import numpy as np

from absa_tui.ratings.arrays import BEST, WORST, Flags, Floats, Grouped, Ints, ratio
from absa_tui.ratings.bootstrap import TYPICAL_REVIEWS, Z95, mean_and_variance
from absa_tui.ratings.evidence import Evidence
from absa_tui.ratings.opinions import (
    calibration_variances,
    context_share,
    opinions,
    review_variances,
)
from absa_tui.ratings.tables import Tables


@dataclass(frozen=True)
class Difference:
    """The second side less the first, by attribute; NaN where they cannot be compared.

    With sources, `first` and `second` weigh each source alike on both sides, and the counts are
    of the reviews whose source is on both.
    """

    first: Floats
    second: Floats
    estimate: Floats
    low: Floats
    high: Floats
    p: Floats  # two-sided
    first_reviews: Ints
    second_reviews: Ints


def difference(
    first: Evidence,
    second: Evidence,
    tables: Tables,
    seed: int = 0,
    *,
    same_business: bool = True,
    sources: tuple[Ints, Ints] | None = None,
) -> Difference:
    """Compare two periods of the same business or businesses, or else two businesses.

    A business's calibration error is the same in both periods and cancels; that of two does not.
    With each side's `sources`, like is compared with like.
    """
    arrays = zip(list(vars(first).values())[1:], list(vars(second).values())[1:], strict=True)
    both = Evidence(first.attributes, *(np.concatenate(pair) for pair in arrays))
    group = np.zeros(len(both), np.int64)
    compared = compare(
        both,
        group,
        1,
        np.arange(len(both)) >= len(first),
        group if sources is None else np.concatenate(sources),
        tables,
        seed,
        same_business=same_business,
    )
    return Difference(**{name: values[0] for name, values in vars(compared).items()})


def compare(
    evidence: Evidence,
    groups: Ints,
    group_count: int,
    is_second: Flags,
    sources: Ints,
    tables: Tables,
    seed: int,
    *,
    same_business: bool,
) -> Difference:
    """The difference within each group, as [groups, attributes] arrays.

    Each source of a group is a stratum, resampled on its own and weighted by its precision.
    """
    kinds, sources = np.unique(sources, return_inverse=True)
    kind_count = max(len(kinds), 1)
    strata, stratum = np.unique(groups.astype(np.int64) * kind_count + sources, return_inverse=True)
    owners = strata // kind_count
    grouped = Grouped.of(evidence, 2 * stratum + is_second, 2 * len(strata))
    imputed = opinions(grouped.evidence, tables)

    def sides(by_cell: Floats) -> Floats:
        return by_cell.reshape(len(strata), 2, by_cell.shape[1]).swapaxes(0, 1)

    def total(by_stratum: Floats) -> Floats:
        totals = np.zeros((group_count, by_stratum.shape[1]))
        np.add.at(totals, owners, np.nan_to_num(by_stratum))
        return totals

    # Both sides of one business take the same share of context, or unequal sizes would differ.
    sizes = np.stack([total(side) for side in sides(grouped.sizes[:, None].astype(float))])
    if same_business:
        sizes[:] = sizes.mean(axis=0)
    share = context_share(sizes[:, owners].swapaxes(0, 1).reshape(-1, 1))
    values = imputed.in_context(grouped.spread(share))
    by_cell = mean_and_variance(grouped, values, imputed.counted, review_variances(tables), seed)
    means, variances = map(sides, by_cell)
    counts = sides(grouped.sum(imputed.counted))
    precision = np.nan_to_num(ratio(counts.prod(axis=0), counts.sum(axis=0)))
    weights = ratio(precision, total(precision)[owners])

    # Ratings are skewed, so a small side that is lucky also looks steady. The variance that both
    # sides would share if nothing differed is a floor against that.
    shared = ratio((variances * counts**2).sum(axis=0), counts.prod(axis=0))
    variance = total(weights**2 * np.maximum(variances.sum(axis=0), shared))
    if not same_business:
        starless = ratio(grouped.sum(imputed.starless[:, None]), grouped.sizes[:, None])
        calibration = calibration_variances(tables, by_cell[0], starless)
        variance += total(weights * sides(calibration).sum(axis=0))
    comparable = total(precision) > 0
    first, second = (np.where(comparable, total(weights * side), np.nan) for side in means)
    first, second = first.clip(WORST, BEST), second.clip(WORST, BEST)
    error = np.sqrt(np.where(comparable, variance, np.nan))
    estimate = second - first
    first_reviews, second_reviews = (total(n * (precision > 0)).astype(np.int64) for n in counts)
    freedom = 2 * np.minimum(first_reviews, second_reviews) + TYPICAL_REVIEWS
    p, reach = _student(estimate / error, freedom)
    low, high = estimate - reach * error, estimate + reach * error
    return Difference(first, second, estimate, low, high, p, first_reviews, second_reviews)


def _student(t: Floats, freedom: Ints) -> tuple[Floats, Floats]:
    """The two-sided p of `t`, and the t at which it is 5%, by a normal approximation.

    Among thousands of tests, tails as thin as the normal's would raise false alarms.
    """
    z = np.sqrt((freedom - 0.5) * np.log1p(t**2 / freedom))
    with np.errstate(invalid="ignore"):
        p = np.vectorize(math.erfc, otypes=[float])(z / math.sqrt(2))
    return p, np.sqrt(freedom * np.expm1(Z95**2 / (freedom - 0.5)))
