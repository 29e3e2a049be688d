"""How is this one doing? One group's ratings beside its peers', put into words."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from absa_tui.analysis import Analysis
from absa_tui.answers.peers import peer_mean
from absa_tui.answers.table import Table, by_attribute
from absa_tui.answers.topics import complained
from absa_tui.ratings.arrays import Floats, Ints, ratio
from absa_tui.ratings.rating import RANKING_RATING, RANKING_REVIEWS

RankedBy = Literal["overall", "name", "reviews", "stars"] | int  # or an attribute

_NOTICEABLE = 0.05  # a smaller correction rounds to nothing on screen


@dataclass(frozen=True)
class Profiles:
    """Arrays are [groups, attributes]."""

    peers: Floats  # the mean corrected rating of its peers; NaN if there are none
    versus: Ints  # 1 where the whole error bar is above the peers, -1 where below, else 0
    mention_rate: Floats
    distribution: Ints  # [groups, attributes, 5]: reviews by their mean score, rounded half up


def profiles(analysis: Analysis) -> Profiles:
    ratings = analysis.ratings
    scores = analysis.scored.evidence.scores[:, analysis.scheme.rated_columns]
    rows, attributes = np.nonzero(~np.isnan(scores) & (analysis.groups >= 0)[:, None])
    levels = (scores[rows, attributes] - 0.5).astype(np.int64)
    cells = (analysis.groups[rows] * len(analysis.attributes) + attributes) * 5 + levels
    peers = peer_mean(analysis, ratings.corrected)
    return Profiles(
        peers,
        (ratings.low > peers).astype(np.int64) - (ratings.high < peers),
        ratio(ratings.mentions, ratings.reviews[:, None]),
        np.bincount(cells, minlength=peers.size * 5).reshape(*peers.shape, 5),
    )


def ranked(analysis: Analysis, by: RankedBy = "overall", *, reverse: bool = False) -> Ints:
    """The groups, best first. Few reviews draw one to the middle; the unrated always come last."""
    ratings = analysis.ratings
    if by == "name":
        names = [label.casefold() for label in analysis.labels]
        return np.array(sorted(range(len(names)), key=names.__getitem__, reverse=reverse), np.int64)
    if by == "overall":
        merit = ratio(np.nansum(ratings.ranking, axis=1), np.isfinite(ratings.ranking).sum(axis=1))
    elif by == "reviews":
        merit = ratings.reviews.astype(float)
    elif by == "stars":
        trust = ratings.reviews / (ratings.reviews + RANKING_REVIEWS)
        merit = RANKING_RATING + trust * (analysis.stars - RANKING_RATING)
    else:
        merit = ratings.ranking[:, by]
    return np.argsort(merit if reverse else -merit, kind="stable")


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


def explain_correction(analysis: Analysis, group: int, attribute: int) -> str:
    """A plain sentence on what the correction did."""
    ratings, cell, name = analysis.ratings, (group, attribute), analysis.attributes[attribute]
    reviews, mentions = int(ratings.reviews[group]), int(ratings.mentions[cell])
    mentioned, corrected = ratings.mentioned[cell], ratings.corrected[cell]
    if np.isnan(corrected):
        return f"There is nothing to rate {name} by."
    if not mentions:
        return f"No review judges {name}, so {corrected:.1f} rests on the rest of what they say."
    said = f"{mentions:,} of {reviews:,} reviews judge {name}, at {mentioned:.1f} on average."
    if abs(corrected - mentioned) < _NOTICEABLE:
        return f"{said} The correction leaves it there."
    verb = "raises" if corrected > mentioned else "lowers"
    return f"{said} Allowing for what reviewers left unsaid {verb} it to {corrected:.1f}."


def profiles_table(analysis: Analysis) -> Table:
    found, ratings = profiles(analysis), analysis.ratings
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
