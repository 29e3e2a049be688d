"""The bootstrap over reviews, for every group at once, and the intervals made from it."""

from functools import lru_cache

import numpy as np

from absa_tui.base.arrays import Floats
from absa_tui.ratings.arrays import BEST, WORST, Grouped, ratio, slices

DRAWS = 400
BLOCK = 1024  # reviews weighted in one product
Z95 = 1.959964

# A few reviews often agree by luck, so their variance is pooled with this many typical ones.
TYPICAL_REVIEWS = 6


@lru_cache(maxsize=4)
def _weights(seed: int) -> Floats:
    return np.random.default_rng(abs(seed)).standard_exponential((BLOCK, DRAWS), np.float32)


def bootstrap_variance(grouped: Grouped, deviations: Floats, seed: int) -> Floats:
    """The variance of each group's mean over the draws of a Bayesian bootstrap (Rubin, 1981).

    A review's weights follow from its place within its group, so no group affects another.
    """
    weights = _weights(seed)
    variance = np.zeros((len(grouped.sizes), deviations.shape[1]))
    by_size = np.argsort(grouped.sizes, kind="stable")
    sizes, firsts = np.unique(grouped.sizes[by_size], return_index=True)
    starts = grouped.starts
    for size, alike in zip(sizes.tolist(), np.split(by_size, firsts)[1:], strict=True):
        if size < 2:
            continue
        for part in slices(len(alike), 256):
            rows = starts[alike[part], None] + np.arange(size)
            sums = np.zeros((len(rows), deviations.shape[1] + 1, DRAWS), np.float32)
            for turn, block in enumerate(slices(size, BLOCK)):
                values = deviations[rows[:, block]]
                values = np.concatenate([values, np.ones_like(values[..., :1])], axis=2)
                # Each further block meets the draws in another order: fresh weights at no cost.
                sums += np.roll(values.swapaxes(1, 2) @ weights[: values.shape[1]], turn, axis=2)
            variance[alike[part]] = np.square(sums[:, :-1] / sums[:, -1:]).mean(axis=2)
    return variance


def sampling_variance(grouped: Grouped, values: Floats, typical: Floats, seed: int) -> Floats:
    """The variance of each group's mean, given the `typical` variance of one value."""
    deviations = (values - grouped.spread(grouped.mean(values))).astype(np.float32)
    sizes = grouped.sizes[:, None]
    squares = bootstrap_variance(grouped, deviations, seed) * sizes * (sizes + 1)
    return ratio((squares + TYPICAL_REVIEWS * typical) / (sizes - 1 + TYPICAL_REVIEWS), sizes)


def rating_interval(rating: Floats, variance: Floats) -> tuple[Floats, Floats]:
    """The 95% interval, leaning away from the ends of the scale as the errors do."""
    margin = 1.0  # the lean is that of a log-odds scale whose ends lie this far outside 1 to 5
    above, below = rating - (WORST - margin), (BEST + margin) - rating
    width = BEST - WORST + 2 * margin
    reach = Z95 * np.sqrt(variance) * width / (above * below)
    low, high = (
        WORST - margin + width / (1 + below / above * np.exp(step)) for step in (reach, -reach)
    )
    return low.clip(WORST, BEST), high.clip(WORST, BEST)
