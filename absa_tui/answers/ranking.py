"""Who is best and worst? The groups in order, overall or on one thing."""

from typing import Literal

import numpy as np

from absa_tui.analysis import Analysis
from absa_tui.answers.once import once
from absa_tui.answers.peers import peers
from absa_tui.answers.topics import topic_rates
from absa_tui.ratings.arrays import Ints, ratio
from absa_tui.ratings.rating import drawn_to_middle

RankedBy = Literal["overall", "name", "reviews", "stars"] | int  # or an attribute


def ranked(analysis: Analysis, by: RankedBy = "overall", *, reverse: bool = False) -> Ints:
    """The groups, best first. Few reviews draw one to the middle; the unrated always come last."""
    ratings = analysis.ratings
    if by == "name":
        names = [label.casefold() for label in analysis.labels]
        return np.array(sorted(range(len(names)), key=names.__getitem__, reverse=reverse), np.int64)
    if by == "overall":
        each = analysis.estimates.ranking  # so that a missing attribute neither helps nor harms
        merit = ratio(np.nansum(each, axis=1), np.isfinite(each).sum(axis=1))
    elif by == "reviews":
        merit = ratings.reviews.astype(float)
    elif by == "stars":
        merit = drawn_to_middle(analysis.stars, ratings.reviews)
    else:
        merit = ratings.ranking[:, by]
    return np.argsort(merit if reverse else -merit, kind="stable")


@once
def league(analysis: Analysis) -> list[int]:
    """The groups with reviews, best first."""
    present = peers(analysis).present
    return [group for group in ranked(analysis).tolist() if present[group]]


def topic_league(analysis: Analysis, topic: int, praised: bool = False) -> list[int]:
    """The groups with reviews, the best first: by their share of complaints, or of praise."""
    rates = topic_rates(analysis)
    shortfall = -rates.praising.rate if praised else rates.complaining.rate
    order = np.lexsort((-rates.reviews, shortfall[:, topic]))
    return list(order[rates.reviews[order] > 0].tolist())
