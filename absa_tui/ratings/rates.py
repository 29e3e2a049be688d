"""Shares of reviews, their intervals, and what peers' reviews of the same kind would give."""

from dataclasses import dataclass

import numpy as np

from absa_tui.base.arrays import Flags, Floats
from absa_tui.ratings.arrays import Ints, ratio, totals
from absa_tui.ratings.bootstrap import Z95
from absa_tui.ratings.verdicts import Verdicts

# Characters. Norms are stored by these bands, so changing them changes that file's format.
LENGTH_EDGES = (80, 160, 320, 560, 900, 1500)
BANDS = len(LENGTH_EDGES) + 1

# The peers' rate in a narrow class of reviews also gets this many reviews of the wider class.
BORROWED_REVIEWS = 3


def wilson_interval(rate: Floats, reviews: Floats | Ints) -> tuple[Floats, Floats]:
    """The 95% score interval of a share (Wilson, 1927); NaN without reviews."""
    pull = ratio(np.full(np.shape(reviews), Z95**2), reviews)
    middle = (rate + pull / 2) / (1 + pull)
    reach = np.sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    return (middle - reach).clip(0, rate), (middle + reach).clip(rate, 1)


@dataclass(frozen=True)
class Strata:
    """A row for each group, source and length band that has reviews."""

    group: Ints
    source: Ints  # from 0
    band: Ints
    reviews: Ints
    counts: Ints  # [strata, topics] the reviews with a verdict on the topic

    @classmethod
    def of(cls, verdicts: Verdicts, groups: Ints, sources: Ints, lengths: Ints) -> "Strata":
        """The last three are per review. Reviews in a negative group are left out."""
        kept = groups >= 0
        bands = np.searchsorted(LENGTH_EDGES, lengths[kept], "right")
        shape = int(groups.max(initial=0)) + 1, int(sources.max(initial=0)) + 1, BANDS
        keys = np.ravel_multi_index((groups[kept], sources[kept], bands), shape)
        present, inverse, reviews = np.unique(keys, return_inverse=True, return_counts=True)
        strata = np.full(len(groups), -1)
        strata[kept] = inverse
        group, source, band = np.unravel_index(present, shape)
        return cls(group, source, band, reviews, verdicts.count(strata, len(present)))

    def joined(self, other: "Strata") -> "Strata":
        return Strata(
            *map(np.concatenate, zip(vars(self).values(), vars(other).values(), strict=True))
        )


@dataclass(frozen=True)
class PeerRates:
    rate: Floats  # [groups, topics]; NaN for a group without peers
    reviews: Floats  # [groups] as many reviews as would give a plain share this precise


def peer_rates(strata: Strata, is_peer: Flags) -> PeerRates:
    """Per group, its peers' rates if their reviews had its own mix of source and length.

    This is direct standardisation. `is_peer` is per group, and no group is its own peer.
    """
    tallies = np.column_stack([strata.reviews, strata.counts]) * is_peer[strata.group, None]
    everyone = _of_other_groups(tallies, strata.group, np.zeros_like(strata.group))
    rate, support = ratio(everyone[:, 1:], everyone[:, :1]), everyone[:, 0]
    for classes in strata.band, strata.source * BANDS + strata.band:
        alike = _of_other_groups(tallies, strata.group, classes)
        size = alike[:, 0] + BORROWED_REVIEWS
        rate = (alike[:, 1:] + BORROWED_REVIEWS * rate) / size[:, None]
        support = ratio(size**2, alike[:, 0] + ratio(np.array(BORROWED_REVIEWS**2), support))
    sizes = np.bincount(strata.group, strata.reviews, len(is_peer))
    weights = strata.reviews / sizes[strata.group]
    mixed = totals(rate * weights[:, None], strata.group, len(is_peer))
    imprecision = np.bincount(strata.group, weights**2 / support, len(is_peer))
    mixed[sizes == 0] = np.nan
    peers = np.sum(sizes * is_peer) - sizes * is_peer
    return PeerRates(mixed.clip(0, 1), np.fmin(ratio(np.ones(len(sizes)), imprecision), peers))


def _of_other_groups(tallies: Ints, groups: Ints, classes: Ints) -> Floats:
    """For each row, the sum of the rows of its class that are not of its group."""
    count = int(classes.max(initial=0)) + 1
    _, own = np.unique(groups * count + classes, return_inverse=True)
    return totals(tallies, classes, count)[classes] - totals(tallies, own, len(own))[own]


@dataclass(frozen=True)
class Excess:
    """How far a rate lies above the peers'. Arrays are [groups, topics]."""

    shrunk: Floats  # drawn towards zero as far as chance could explain it
    error: Floats  # its standard error
    clear: Flags  # whether the 95% interval of the plain difference lies above zero

    def of(self, group: int) -> "Excess":
        return Excess(*(column[group] for column in vars(self).values()))


def excess(rate: Floats, reviews: Ints, peers: PeerRates) -> Excess:
    """The interval is Newcombe's (1998), from the two Wilson intervals. No peers count as 0."""
    low, high = wilson_interval(rate, reviews[:, None])
    peer_low, peer_high = np.nan_to_num(wilson_interval(peers.rate, peers.reviews[:, None]))
    peer = np.nan_to_num(peers.rate)
    difference = rate - peer
    below, above = np.hypot(rate - low, peer_high - peer), np.hypot(high - rate, peer - peer_low)
    error = (below + above) / (2 * Z95)
    trust = difference**2 / (difference**2 + error**2)
    return Excess(trust * difference, np.sqrt(trust) * error, difference > below)
