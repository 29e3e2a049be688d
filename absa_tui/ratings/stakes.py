"""What complaints cost: the stars that go with each, and with having more of them than peers."""

from dataclasses import dataclass

import numpy as np

from absa_tui.base.arrays import Floats
from absa_tui.ratings.arrays import Ints, ratio
from absa_tui.ratings.bootstrap import Z95
from absa_tui.ratings.rates import Excess
from absa_tui.ratings.verdicts import Verdicts

# The prior, in stars: what a complaint costs before any review is seen, how far topics differ
# from that, and how far a review's stars lie from what its complaints predict.
USUAL_COST, COST_SPREAD, STARS_SPREAD = 0.4, 0.25, 0.9
LEAST_COST = 0.1  # so that a common complaint is listed even where the stars do not show it
_BLOCK = 50_000  # reviews at a time


@dataclass(frozen=True)
class Costs:
    """Associations, not effects. Arrays are [topics]."""

    stars: Floats  # how many fewer a review gives when it complains of the topic
    error: Floats


def complaint_costs(complaints: Verdicts, stars: Floats, groups: Ints, prior: Floats) -> Costs:
    """A ridge regression of stars on all complaints at once, within groups.

    Reviews with no stars or in a negative group are left out. `prior` is the cost of each topic
    as known from elsewhere; a topic with few complaints stays near it.
    """
    groups = np.where(np.isnan(stars), -1, groups)
    kept, count = groups >= 0, int(groups.max(initial=0)) + 1
    sizes = np.bincount(groups[kept], minlength=count).clip(1)
    means = np.bincount(groups[kept], stars[kept], count) / sizes
    lost = np.where(kept, means[groups] - stars, 0)

    per_group = complaints.count(groups, count)
    products = _together(complaints, groups) - per_group.T @ ratio(per_group, sizes[:, None])
    with_lost = np.bincount(complaints.topics, lost[complaints.reviews], complaints.topic_count)
    penalty = (STARS_SPREAD / COST_SPREAD) ** 2
    inverse = np.linalg.inv(products + penalty * np.eye(complaints.topic_count))
    cost = inverse @ (with_lost + penalty * prior)
    return Costs(cost.clip(LEAST_COST), STARS_SPREAD * np.sqrt(np.diag(inverse)))


def _together(complaints: Verdicts, groups: Ints) -> Floats:
    """[topics, topics]: the reviews that complain of both."""
    both = np.zeros((complaints.topic_count, complaints.topic_count))
    for start in range(0, len(groups), _BLOCK):
        counted = groups[start : start + _BLOCK] >= 0
        pairs = slice(*np.searchsorted(complaints.reviews, [start, start + _BLOCK]))
        design = np.zeros((len(counted), complaints.topic_count), np.float32)
        design[complaints.reviews[pairs] - start, complaints.topics[pairs]] = 1
        design[~counted] = 0
        both += design.T @ design
    return both


@dataclass(frozen=True)
class Stakes:
    """The mean stars that go with complaints beyond the peers'. Arrays are [groups, topics]."""

    gain: Floats
    low: Floats
    high: Floats


def stakes(beyond: Excess, costs: Costs) -> Stakes:
    gain = beyond.shrunk * costs.stars
    reach = Z95 * np.hypot(beyond.error * costs.stars, beyond.shrunk * costs.error)
    return Stakes(gain.clip(0), (gain - reach).clip(0), (gain + reach).clip(0))
