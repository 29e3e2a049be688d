"""Keys for rows of integers, and where they repeat."""

import numpy as np
from numpy.typing import NDArray


def mix(*columns: NDArray[np.generic]) -> NDArray[np.uint64]:
    """One 64-bit hash for each row of several integer columns."""
    mixed = np.zeros(len(columns[0]), np.uint64)
    for column in columns:
        mixed = (mixed ^ column.astype(np.uint64)) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(1)
        mixed ^= mixed >> np.uint64(31)
    return mixed


def occurrences(keys: NDArray[np.uint64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """For each row, the first row with its key, and how many earlier rows have it."""
    order = np.argsort(keys, kind="stable")
    places = np.arange(len(keys))
    starts = np.maximum.accumulate(np.where(keys[order] != np.roll(keys[order], 1), places, 0))
    first, earlier = np.empty_like(order), np.empty_like(order)
    first[order], earlier[order] = order[starts], places - starts
    return first, earlier
