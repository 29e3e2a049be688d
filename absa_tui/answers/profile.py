"""How is this one doing? One group's ratings beside its peers'."""

from dataclasses import dataclass

import numpy as np

from absa_tui.analysis import Analysis
from absa_tui.answers.explanation import explain_correction
from absa_tui.answers.once import once
from absa_tui.answers.peers import peer_mean
from absa_tui.answers.ranking import ranked
from absa_tui.answers.table import Table, by_attribute
from absa_tui.answers.topics import complained
from absa_tui.base.arrays import Floats
from absa_tui.ratings.arrays import Ints, ratio
from absa_tui.ratings.bootstrap import rating_interval


@dataclass(frozen=True)
class Profiles:
    """Arrays are [groups, attributes]."""

    peers: Floats  # the mean corrected rating of its peers; NaN if there are none
    versus: Ints  # 1 where it is clearly above the peers, -1 where clearly below, else 0
    mention_rate: Floats
    distribution: Ints  # [groups, attributes, 5]: reviews by their mean score, rounded half up


@once
def profiles(analysis: Analysis) -> Profiles:
    ratings = analysis.ratings
    scores = analysis.scored.evidence.rated_scores
    rows, attributes = np.nonzero(~np.isnan(scores) & (analysis.groups >= 0)[:, None])
    levels = (scores[rows, attributes] - 0.5).astype(np.int64)
    shape = (*ratings.corrected.shape, 5)
    cells = np.ravel_multi_index((analysis.groups[rows], attributes, levels), shape)
    peers = peer_mean(analysis, ratings.corrected)
    low, high = rating_interval(ratings.corrected, _variance_against_peers(analysis))
    return Profiles(
        peers,
        (low > peers).astype(np.int64) - (high < peers),
        ratio(ratings.mentions, ratings.reviews[:, None]),
        np.bincount(cells, minlength=np.prod(shape)).reshape(shape),
    )


def _variance_against_peers(analysis: Analysis) -> Floats:
    """The error of a source cancels as far as the peers were reviewed there too."""
    errors = analysis.ratings.errors
    unshared = [
        np.square(own - peer_mean(analysis, own)) for own in errors.source_errors.swapaxes(0, 1)
    ]
    return np.asarray(errors.own_variance + np.sum(unshared, axis=0))


@dataclass(frozen=True, eq=False)
class Overview:
    """An analysis with all that a first look needs already computed."""

    analysis: Analysis
    profiles: Profiles
    order: Ints  # the groups, best overall first
    stars: Floats
    tally: dict[str, int]
    complained: Floats  # [groups, attributes]: the share of reviews

    @classmethod
    def of(cls, analysis: Analysis) -> "Overview":
        return cls(
            analysis,
            profiles(analysis),
            ranked(analysis),
            analysis.stars,
            analysis.tally,
            complained(analysis),
        )


def profiles_table(analysis: Analysis) -> Table:
    found, ratings = profiles(analysis), analysis.estimates
    notes = [explain_correction(analysis, *cell) for cell in np.ndindex(*found.peers.shape)]
    return by_attribute(
        analysis.labels,
        analysis.attributes,
        {
            "corrected": ratings.corrected,
            "peers": found.peers,
            "mention_rate": found.mention_rate,
            **{f"scored_{level + 1}": found.distribution[..., level] for level in range(5)},
            "satisfied": ratings.satisfied,
            "note": np.array(notes, object).reshape(found.peers.shape),
        },
    )
