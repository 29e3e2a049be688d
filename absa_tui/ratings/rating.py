"""Every group's rating on every attribute, by each method, with error bars."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from absa_tui.base.arrays import Flags, Floats
from absa_tui.ratings.arrays import BEST, NEUTRAL, WORST, Grouped, Ints
from absa_tui.ratings.bootstrap import rating_interval
from absa_tui.ratings.estimates import Estimates, estimates
from absa_tui.ratings.imputed import Imputed
from absa_tui.ratings.marks import Marks, marks
from absa_tui.ratings.paper import SCORES, paper_ratings, silence_chances
from absa_tui.ratings.steps import Steps, steps
from absa_tui.ratings.tables import Tables

FEW_MENTIONS = 5  # a rating that rests on fewer is thin

# For ranking, every group also gets this many reviews that give this middling rating.
RANKING_REVIEWS, RANKING_RATING = 8, 3.5


@dataclass(frozen=True)
class Ratings:
    """Arrays are [groups, attributes], NaN where there is nothing to go on."""

    attributes: tuple[str, ...]
    reviews: Ints  # [groups]
    mentions: Ints  # reviews that judge the attribute
    sub_ratings: Ints  # reviews that come with their writer's own mark for it
    mentioned: Floats  # the mean score of the mentions
    paper: Floats
    paper_se: Floats
    corrected: Floats
    low: Floats
    high: Floats
    satisfied: Floats  # the corrected share above 3
    borrowed: Flags
    unlearned: Flags  # [attributes]: the model does not read it well
    gap: Floats  # `corrected` less what the group's stars alone predict
    ranking: Floats  # to sort by: `corrected`, drawn to the middle where reviews are few
    errors: Estimates
    steps: Steps  # from `mentioned` to `corrected`

    @cached_property
    def judged(self) -> Flags:
        return self.mentions + self.sub_ratings > 0

    @cached_property
    def thin(self) -> Flags:
        """Where there is too little to rely on."""
        read = np.where(self.unlearned, 0, self.mentions)
        return np.maximum(read, self.sub_ratings) < FEW_MENTIONS

    def where_judged(self) -> "Ratings":
        """What to show. With no word on an attribute, its rating would only repeat the stars."""
        names = ("paper", "paper_se", "corrected", "low", "high", "satisfied", "gap", "ranking")
        hidden = {name: np.where(self.judged, getattr(self, name), np.nan) for name in names}
        return replace(self, **hidden)  # type: ignore[arg-type]


def rate(imputed: Imputed, groups: Ints, group_count: int, seed: int = 0) -> Ratings:
    """Rate each group from its own reviews. Reviews in a negative group are left out."""
    tables, grouped = imputed.tables, Grouped.of(imputed.evidence, groups, group_count)
    evidence, sizes = grouped.evidence, grouped.sizes[:, None]
    given = marks(imputed, grouped)
    found = estimates(imputed, grouped, given, seed)
    corrected = found.rating
    low, high = rating_interval(corrected, found.variance)
    paper, paper_se = paper_ratings(grouped, tables, seed)
    stars = grouped.mean(evidence.stars_or_predicted[:, None])[:, 0]
    return Ratings(
        attributes=tables.attributes,
        reviews=grouped.sizes,
        mentions=grouped.sum(evidence.said).astype(np.int64),
        sub_ratings=grouped.sum(~np.isnan(evidence.sub_ratings)).astype(np.int64),
        mentioned=grouped.mean(evidence.rated_scores, evidence.said),
        paper=paper,
        paper_se=paper_se,
        corrected=corrected,
        low=low,
        high=high,
        satisfied=_satisfied(tables, grouped, given),
        borrowed=np.tile([tables.is_borrowed(a) for a in tables.attributes], (group_count, 1)),
        unlearned=np.isin(tables.attributes, evidence.scheme.unlearned),
        gap=_gaps(tables, corrected, stars),
        ranking=drawn_to_middle(corrected, sizes),
        errors=found,
        steps=steps(tables, grouped, given, corrected),
    )


def drawn_to_middle(ratings: Floats, reviews: Ints) -> Floats:
    """To sort by, so that nobody with a few reviews wins by luck."""
    return (ratings * reviews + RANKING_RATING * RANKING_REVIEWS) / (reviews + RANKING_REVIEWS)


def _gaps(tables: Tables, ratings: Floats, stars: Floats) -> Floats:
    """Where the pack does not know what an attribute usually gets, the other groups tell."""
    gaps = ratings - stars[:, None]
    known = ~np.isnan(gaps)
    gaps -= (np.nansum(gaps, axis=0) - gaps) / known.sum(axis=0).clip(1)
    for attribute, usual in tables.usual.items():
        column = tables.attributes.index(attribute)
        gaps[:, column] = ratings[:, column] - np.interp(stars, SCORES, usual).clip(WORST, BEST)
    return gaps


def _satisfied(tables: Tables, grouped: Grouped, given: Marks) -> Floats:
    """The mean chance that a reviewer would give a mark above 3."""
    evidence = grouped.evidence
    if_silent = silence_chances(tables) @ (SCORES > NEUTRAL)  # NaN without the paper's table
    chances = np.where(evidence.said, evidence.rated_scores > NEUTRAL, if_silent[evidence.tiers])
    for column, attribute in enumerate(tables.attributes):
        if calibration := tables.calibrations.get(attribute):
            lines = np.array([calibration.starred.satisfied, calibration.starless.satisfied])
            intercept, slope = lines[np.isnan(evidence.stars).astype(int)].T
        elif tables.blend:
            intercept, slope = tables.blend.satisfied
        else:
            continue
        chances[:, column] = (1 + np.tanh((intercept + slope * given.final[:, column]) / 2)) / 2
    chances = np.where(np.isnan(evidence.sub_ratings), chances, evidence.sub_ratings > NEUTRAL)
    return grouped.mean(chances, ~np.isnan(chances))
