"""Array types, and reviews laid out group by group in an order that no file can change."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from absa_tui.ratings.evidence import Evidence

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]
Dates = NDArray[np.datetime64]

WORST, NEUTRAL, BEST = 1.0, 3.0, 5.0


def ratio(above: Floats | Ints, below: Floats | Ints) -> Floats:
    """`above / below`, NaN where `below` is zero."""
    return np.asarray(above / np.where(below == 0, np.nan, below))


def slices(length: int, step: int) -> Iterator[slice]:
    return (slice(start, start + step) for start in range(0, length, step))


@dataclass(frozen=True)
class Grouped:
    """Each group's reviews lie together, sorted by content, so sums never depend on row order."""

    evidence: Evidence
    sizes: Ints

    @classmethod
    def of(cls, evidence: Evidence, groups: Ints, group_count: int) -> "Grouped":
        """Reviews in a negative group are left out."""
        # The same text can come with other stars or another tier.
        variant = np.nan_to_num(evidence.stars * 1000).astype(np.uint64) * np.uint64(4)
        order = np.argsort(evidence.keys + variant + evidence.tiers.astype(np.uint64))
        order = order[groups[order] >= 0]
        order = order[np.argsort(groups[order], kind="stable")]
        return cls(evidence.take(order), np.bincount(groups[order], minlength=group_count))

    @property
    def starts(self) -> Ints:
        return np.cumsum(self.sizes) - self.sizes

    def sum(self, values: Floats | Ints | Flags) -> Floats:
        """[reviews, columns] to [groups, columns]."""
        totals = np.zeros((len(self.sizes), values.shape[1]))
        filled = self.sizes > 0
        totals[filled] = np.add.reduceat(values, self.starts[filled], dtype=np.float64)
        return totals

    def spread(self, per_group: Floats) -> Floats:
        """[groups, columns] to [reviews, columns]."""
        return np.repeat(per_group.astype(np.float32), self.sizes, axis=0)
