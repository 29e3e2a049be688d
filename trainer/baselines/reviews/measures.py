"""Accuracy, RMSE and the confusion matrix of one category, with 95% bootstrap intervals."""

from typing import Any

import numpy as np

from absa_tui.base.arrays import Indices

DRAWS = 2000
ENOUGH_BUSINESSES = 10


def measure(truth: Indices, predicted: Indices, businesses: Indices) -> dict[str, Any]:
    """Whole businesses are resampled; where they are too few for that, single reviews."""
    names, units = np.unique(businesses, return_inverse=True)
    by_business = len(names) >= ENOUGH_BUSINESSES
    units = units if by_business else np.arange(len(truth))
    weights = truth == predicted, (truth - predicted) ** 2, np.ones(len(truth))
    sums = np.array([np.bincount(units, one) for one in weights])
    random, size = np.random.default_rng(0), sums.shape[1]
    totals = [
        sums.sum(1),
        *(sums[:, random.integers(size, size=size)].sum(1) for _ in range(DRAWS)),
    ]
    right, squares, counts = np.transpose(totals)

    figures: dict[str, Any] = {}
    for name, values in {"accuracy": right / counts, "rmse": np.sqrt(squares / counts)}.items():
        figures[name] = round(float(values[0]), 4)
        figures[f"{name}_interval"] = np.quantile(values[1:], [0.025, 0.975]).round(4).tolist()
    confusion = np.bincount((truth - 1) * 5 + predicted - 1, minlength=25).reshape(5, 5)
    resampled = "businesses" if by_business else "reviews"
    return figures | {"resampled": resampled, "confusion": confusion.tolist()}
