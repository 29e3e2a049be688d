"""How changes are looked for, and how large one could be and still go unseen."""

import math
from statistics import NormalDist

import numpy as np

from absa_tui.analysis import Analysis
from absa_tui.answers.changes.search import INTEREST, search
from absa_tui.answers.wording import counted, stars
from absa_tui.ratings.change_points import FALSE_DISCOVERY_RATE
from absa_tui.ratings.timeline import FEWEST_REVIEWS

CHANGES_METHOD = (
    "Complaints, praise and ratings are searched over the whole history for the date that they"
    " moved, each source against itself. If nothing changed, chance alone lists something in"
    f" under {FALSE_DISCOVERY_RATE:.0%} of runs. Dates are estimates."
)

POWER = 0.8  # the chance of finding a change of the size stated
SEPARATE_CUTS = 15  # searching all cuts gives chance about as many tries as this
RARE_COMPLAINT = 0.02  # the share of reviews that a new complaint starts from
STARS_DEVIATION = 1.1  # of one review, typically
HOPELESS = 0.7  # of reviews


def no_changes(analysis: Analysis, group: int | None = None) -> str:
    """What to say where `changes_of` is empty."""
    found = search(analysis)
    sizes = found.timeline.cuts[:, -1] - found.timeline.cuts[:, 0]
    searched = found.timeline.can_split
    if group is not None:
        sizes, searched = sizes[[group]], searched[[group]]
    if not sizes.any():
        return "These reviews have no dates, so no change can be looked for."
    if not searched.any() or math.isnan(found.points.needed_p):
        return (
            "There are too few dated reviews to look for a change: it takes"
            f" {FEWEST_REVIEWS} before a date and {FEWEST_REVIEWS} after."
        )
    reviews = int(np.median(sizes[searched]))
    size = f"{'about ' if len(sizes) > 1 else ''}{counted(reviews, 'dated review')}"
    opening = f"No change stands out. With {size}{' each' if len(sizes) > 1 else ''},"
    return f"{opening} {_unseen(reviews, found.points.needed_p)}."


def _unseen(reviews: int, needed_p: float) -> str:
    """For a change half way through the reviews, where it shows best."""

    def errors(interest: float) -> float:
        """The smallest change likely to be found, in standard deviations of one review."""
        z = -NormalDist().inv_cdf(needed_p * interest / SEPARATE_CUTS) + NormalDist().inv_cdf(POWER)
        return 2 * z / math.sqrt(reviews)

    # The arcsine of a share's root has the same variance at any share.
    angle = math.asin(math.sqrt(RARE_COMPLAINT)) + errors(max(INTEREST["complaints"])) / 2
    rise = math.sin(min(angle, math.pi / 2)) ** 2 - RARE_COMPLAINT
    if rise > HOPELESS:
        return "only a drastic one would show"
    shift = max(errors(max(INTEREST["stars"])) * STARS_DEVIATION, 0.1)
    return (
        f"a new complaint in under {max(rise, 0.01):.0%} of them, or a shift of under"
        f" {stars(shift)}, could go unseen"
    )
