"""Is one set of reviews rated differently from another? Sets come in pairs: first, then second."""

from dataclasses import dataclass

import numpy as np

from absa_tui.base.arrays import Flags, Floats
from absa_tui.ratings.arrays import Ints, ratio
from absa_tui.ratings.bootstrap import TYPICAL_REVIEWS, Z95
from absa_tui.ratings.imputed import Imputed
from absa_tui.ratings.rating import Ratings, rate
from absa_tui.ratings.sources import Evened
from absa_tui.ratings.splits import normal_tail


@dataclass(frozen=True)
class Difference:
    """The second side less the first, as [pairs, attributes]; NaN where a side has no rating."""

    first: Floats
    second: Floats
    estimate: Floats
    low: Floats
    high: Floats
    p: Floats  # two-sided; NaN unless both sides judge the attribute
    first_reviews: Ints
    second_reviews: Ints
    first_judged: Flags
    second_judged: Flags

    def shown(self, pair: int) -> "Difference":
        """One pair, without the figures that would only repeat the stars."""
        one = {name: values[pair] for name, values in vars(self).items()}
        first, second = one["first_judged"], one["second_judged"]
        known = {"first": first, "second": second}
        known |= dict.fromkeys(("estimate", "low", "high"), first & second)
        return Difference(
            **one | {n: np.where(flags, one[n], np.nan) for n, flags in known.items()}
        )


def between_businesses(imputed: Imputed, sides: Ints, seed: int = 0) -> Difference:
    """`sides` is 0 or 1 for each review. A source's error cancels as far as the two share it."""
    ratings = rate(imputed, sides, 2, seed)
    errors = ratings.errors
    lasting = errors.imputation.sum(axis=0) + errors.business.sum(axis=0)
    lasting += np.square(errors.source_errors[1] - errors.source_errors[0]).sum(axis=0)
    return _difference(ratings, lasting[None])


def between_periods(evened: Evened, sides: Ints, pairs: int, seed: int = 0) -> Difference:
    """`sides` is 2 × pair for a review of a first side, and one more for a second. A pair lies in
    one group, whose calibration error cancels. Each side gets the rating that its trend shows."""
    imputed, kinds = evened.imputed, evened.covariance.shape[1]
    ratings = rate(imputed, sides, 2 * pairs, seed)
    counts = np.bincount(sides * kinds + imputed.evidence.sources, minlength=2 * pairs * kinds)
    mixes = ratio(counts.reshape(-1, kinds), ratings.reviews[:, None])
    shift = mixes[1::2] - mixes[::2]
    groups = np.zeros(pairs, np.int64)
    groups[sides // 2] = evened.groups
    doubt = np.einsum("ps,pst,pt->p", shift, evened.covariance[groups], shift)
    return _difference(ratings, doubt[:, None] * _review_variance(ratings))


def _review_variance(ratings: Ratings) -> Floats:
    """[pairs, attributes] of one review, pooled over the two sides."""
    reviews = ratings.reviews[:, None]
    squares = ratings.errors.sampling * reviews**2
    return ratio(squares[::2] + squares[1::2], reviews[::2] + reviews[1::2])


def _difference(ratings: Ratings, further_variance: Floats) -> Difference:
    reviews = np.broadcast_to(ratings.reviews[:, None], ratings.corrected.shape)
    first, second = slice(0, None, 2), slice(1, None, 2)
    # Ratings are skewed, so a small side that is lucky also looks steady. The variance that both
    # sides would share if nothing differed is a floor against that.
    per_review = ratio(reviews[first] + reviews[second], reviews[first] * reviews[second])
    own = ratings.errors.sampling[first] + ratings.errors.sampling[second]
    error = np.sqrt(np.maximum(own, _review_variance(ratings) * per_review) + further_variance)
    estimate = ratings.corrected[second] - ratings.corrected[first]
    freedom = 2 * np.minimum(reviews[first], reviews[second]) + TYPICAL_REVIEWS
    p, reach = _student(estimate / error, freedom)
    judged = ratings.judged
    return Difference(
        ratings.corrected[first],
        ratings.corrected[second],
        estimate,
        estimate - reach * error,
        estimate + reach * error,
        np.where(judged[first] & judged[second], p, np.nan),
        reviews[first],
        reviews[second],
        judged[first],
        judged[second],
    )


def _student(t: Floats, freedom: Ints) -> tuple[Floats, Floats]:
    """The two-sided p of `t`, and the t at which it is 5%, by a normal approximation.

    Among thousands of tests, tails as thin as the normal's would raise false alarms.
    """
    z = np.sqrt((freedom - 0.5) * np.log1p(t**2 / freedom))
    return 2 * normal_tail(z), np.sqrt(freedom * np.expm1(Z95**2 / (freedom - 0.5)))


def false_discovery_q(p: Floats) -> Floats:
    """Benjamini and Hochberg's adjusted p-values. A NaN is no test, and stays."""
    tested = p[~np.isnan(p)]
    largest_first = np.argsort(-tested)
    ranks = np.arange(len(tested), 0, -1)
    tested[largest_first] = np.minimum.accumulate(tested[largest_first] * len(tested) / ranks)
    q = p.copy()
    q[~np.isnan(p)] = tested
    return q
