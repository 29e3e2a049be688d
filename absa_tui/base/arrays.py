"""Helpers for flat arrays that hold consecutive runs."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Flags = NDArray[np.bool_]
Floats = NDArray[np.floating[Any]]
Indices = NDArray[np.int64]


def ranges(starts: Indices, lengths: Indices) -> Indices:
    """The concatenation of `arange(start, start + length)` over all pairs."""
    shift = starts - (np.cumsum(lengths) - lengths)
    indices = np.repeat(shift, lengths)
    indices += np.arange(len(indices))
    return indices


def bounds(lengths: ArrayLike) -> Indices:
    """Where each of some consecutive runs starts, and where the last one ends."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def sum_runs(values: ArrayLike, run_bounds: Indices) -> Indices:
    """The sum of whole numbers within each run; runs may be empty."""
    return np.diff(bounds(values)[run_bounds])


def run_starts(keys: Indices) -> Indices:
    """Where each run of equal keys starts. No key is negative."""
    return np.flatnonzero(np.diff(keys, prepend=-1))


def best_in_runs(values: NDArray[np.floating], keys: Indices) -> Indices:
    """The index of the first greatest value in each run of equal keys."""
    starts = run_starts(keys)
    greatest = np.repeat(np.maximum.reduceat(values, starts), np.diff(starts, append=len(keys)))
    candidates = np.flatnonzero(values == greatest)
    return candidates[run_starts(keys[candidates])]
