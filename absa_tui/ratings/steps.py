"""Why a rating differs from the mean of its mentions."""

from dataclasses import dataclass

import numpy as np

from absa_tui.base.arrays import Floats
from absa_tui.ratings.arrays import Grouped
from absa_tui.ratings.marks import Marks, middling
from absa_tui.ratings.tables import Tables


@dataclass(frozen=True)
class Steps:
    """[groups, rated attributes]. They add up to the rating less the mean of the mentions."""

    scale: Floats  # people who write so give another mark when asked for one
    stars: Floats  # those who judge it gave higher or lower stars than their words on it
    silent: Floats  # those who do not judge it differ from those who do
    sub_ratings: Floats  # the reviewers' own marks, where the input has them


def steps(tables: Tables, grouped: Grouped, marks: Marks, ratings: Floats) -> Steps:
    evidence, said = grouped.evidence, grouped.evidence.said
    mentioned = grouped.mean(evidence.rated_scores, said)
    everyone = grouped.mean(marks.from_text)
    sub_ratings = grouped.mean(marks.final) - everyone
    silent = everyone - grouped.mean(marks.from_text, said)
    among_speakers = ratings - sub_ratings - silent - mentioned

    # Stars get the credit only for a move towards them; the scale has what is left.
    lift = tables.blend.text_lift * middling(mentioned) if tables.blend else 0
    towards = grouped.mean(evidence.stars_or_predicted[:, None], said) - mentioned
    beyond_lift = among_speakers - np.clip(among_speakers, 0, lift)
    stars = beyond_lift.clip(np.minimum(towards, 0), np.maximum(towards, 0))
    return Steps(among_speakers - stars, stars, silent, sub_ratings)
