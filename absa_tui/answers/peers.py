"""Whom each group is held against: an own site its rivals, any other all the rest."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from absa_tui.analysis import Analysis
from absa_tui.answers.once import once
from absa_tui.base.arrays import Flags, Floats
from absa_tui.ratings.arrays import Ints, ratio

PeerKind = Literal["rivals", "others", "typical", ""]

FULL_WEIGHT = 30  # reviews; a peer with fewer counts for less in a mean


@dataclass(frozen=True)
class Peers:
    """Arrays are [groups]."""

    reviews: Ints
    own: Flags
    has_norms: bool

    @property
    def present(self) -> Flags:
        return self.reviews > 0

    @property
    def rivals(self) -> Flags:
        """Empty unless some sites are own."""
        return np.asarray(self.present & ~self.own & self.own.any())

    @property
    def pools(self) -> list[tuple[Flags, Flags]]:
        """Some groups, and the peers that they share. No group is its own peer."""
        if not self.rivals.any():
            return [(np.ones_like(self.own), self.present)]
        return [(self.own, self.rivals), (~self.own, self.present)]

    def kind(self, group: int | None) -> PeerKind:
        """A lone group, or all together, can be held only against the pack's norms."""
        if group is None or np.count_nonzero(self.reviews) < 2:
            return "typical" if self.has_norms else ""
        return "rivals" if self.own[group] and self.rivals.any() else "others"


@once
def peers(analysis: Analysis) -> Peers:
    reviews = np.bincount(analysis.groups[analysis.groups >= 0], minlength=len(analysis.labels))
    return Peers(reviews, analysis.own, analysis.pack.norms is not None)


def peer_mean(analysis: Analysis, values: Floats) -> Floats:
    """For [groups, columns], the mean over each group's peers; NaN where none has a value."""
    found, means = peers(analysis), np.full(values.shape, np.nan)
    for groups, pool in found.pools:
        weights = (pool * found.reviews.clip(max=FULL_WEIGHT))[:, None] * ~np.isnan(values)
        own = weights * np.nan_to_num(values)
        means[groups] = ratio(own.sum(axis=0) - own, weights.sum(axis=0) - weights)[groups]
    return means
