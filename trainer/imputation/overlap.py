"""From the regression's coefficients to the chance that silence means each score."""

import numpy as np
from scipy.special import log_ndtr, logsumexp, softmax

from absa_tui.base.arrays import Floats

SMALLEST_ERROR = 1e-9  # a perfect fit has none


def log_overlap(mean_a: float, error_a: float, mean_b: float, error_b: float) -> float:
    """The log of the area under both normal densities; finite however far apart they lie."""
    narrow, wide = sorted(max(error, SMALLEST_ERROR) for error in (error_a, error_b))
    # In these units the narrow density is N(0, 1) and the wide one N(distance, spread²).
    distance, spread = abs(mean_a - mean_b) / narrow, wide / narrow
    if spread < 1 + 1e-9:
        return float(np.log(2) + log_ndtr(-distance / 2))
    square, constant = spread**2 - 1, distance**2 + 2 * spread**2 * np.log(spread)
    root = distance + np.sqrt(distance**2 + square * constant)
    left, right = -root / square, constant / root  # between them, the wide density is the lower
    below_left, below_right = log_ndtr((np.array([left, right]) - distance) / spread)
    between = below_right + np.log1p(-np.exp(below_left - below_right))
    return float(logsumexp([log_ndtr(left), between, log_ndtr(-right)]))


def overlap_chances(coefficients: Floats, errors: Floats) -> Floats | None:
    """Both are ordered missing, 1, ..., 5. A score without a standard error is never imputed."""
    scores = np.flatnonzero(~np.isnan(errors[1:])) + 1
    if np.isnan(errors[0]) or not len(scores):
        return None
    chances = np.zeros(5)
    chances[scores - 1] = softmax(
        [log_overlap(coefficients[0], errors[0], coefficients[s], errors[s]) for s in scores]
    )
    return chances
