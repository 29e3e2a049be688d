"""Array types, and reviews laid out group by group in an order that no file can change."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from absa_tui.base.arrays import Flags, Floats
from absa_tui.ratings.evidence import Evidence

Ints = NDArray[np.integer[Any]]
Dates = NDArray[np.datetime64]

WORST, NEUTRAL, BEST = 1.0, 3.0, 5.0


def ratio(above: Floats | Ints, below: Floats | Ints) -> Floats:
    """`above / below`, NaN where `below` is zero."""
    return np.asarray(above / np.where(below == 0, np.nan, below))


def slices(length: int, step: int) -> Iterator[slice]:
    return (slice(start, start + step) for start in range(0, length, step))


def totals(values: Floats | Ints | Flags, keys: Ints, count: int) -> Floats:
    """[rows, columns] to [keys, columns]."""
    return np.stack([np.bincount(keys, column, count) for column in values.T], 1, dtype=float)


@dataclass(frozen=True)
class Grouped:
    """Each group's reviews lie together, sorted by content, so sums never depend on row order."""

    evidence: Evidence
    sizes: Ints
    order: Ints  # the row that each review came from

    @classmethod
    def of(cls, evidence: Evidence, groups: Ints, group_count: int) -> "Grouped":
        """Reviews in a negative group are left out."""
        order = np.flatnonzero(groups >= 0)
        order = order[np.argsort(_identities(evidence)[order])]
        order = order[np.argsort(groups[order], kind="stable")]
        return cls(evidence.take(order), np.bincount(groups[order], minlength=group_count), order)

    @property
    def starts(self) -> Ints:
        return np.cumsum(self.sizes) - self.sizes

    @property
    def owners(self) -> Ints:
        """Each review's group."""
        return np.repeat(np.arange(len(self.sizes)), self.sizes)

    def sum(self, values: Floats | Ints | Flags) -> Floats:
        """[reviews, columns] to [groups, columns]."""
        sums = np.zeros((len(self.sizes), values.shape[1]))
        filled = self.sizes > 0
        sums[filled] = np.add.reduceat(values, self.starts[filled], dtype=np.float64)
        return sums

    def mean(self, values: Floats | Flags, among: Flags | None = None) -> Floats:
        """[reviews, columns] to [groups, columns]; NaN where there is no review to average."""
        if among is None:
            return ratio(self.sum(values), self.sizes[:, None])
        return ratio(self.sum(np.where(among, values, 0)), self.sum(among))

    def spread(self, per_group: Floats) -> Floats:
        """[groups, columns] to [reviews, columns]."""
        return np.repeat(per_group.astype(np.float32), self.sizes, axis=0)


def _identities(evidence: Evidence) -> NDArray[np.uint64]:
    """One text can come with other stars, another tier or source, or other sub-ratings."""
    identities = evidence.keys
    for column in (evidence.stars, evidence.tiers, evidence.sources, *evidence.sub_ratings.T):
        steps = np.fmax(np.asarray(column) * 1000.0, 0).astype(np.uint64)
        identities = identities * np.uint64(8191) + steps
    return identities
