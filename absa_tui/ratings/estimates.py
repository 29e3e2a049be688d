"""Each group's ratings, and the three ways in which they err."""

from dataclasses import dataclass

import numpy as np

from absa_tui.base.arrays import Floats
from absa_tui.ratings.arrays import BEST, NEUTRAL, WORST, Grouped, ratio, totals
from absa_tui.ratings.bootstrap import TYPICAL_REVIEWS, sampling_variance
from absa_tui.ratings.imputed import Imputed, follows_mentions, is_calibrated, uses_paper
from absa_tui.ratings.marks import Marks
from absa_tui.ratings.tables import Tables

INSET = 0.01  # keeps a rating inside its own error bar at the ends of the scale

# Without sub-ratings the errors cannot be measured; these are about what hotels show.
UNCALIBRATED_REVIEW_VARIANCE = 1.3
UNCALIBRATED_VARIANCE = 0.3**2  # of a business, and as much again of a source


@dataclass(frozen=True)
class Estimates:
    """Arrays are [groups, rated attributes]; NaN where there is nothing to go on."""

    rating: Floats
    sampling: Floats  # the variance that more reviews would remove
    imputation: Floats  # the part of that which the reviews' own spread does not show
    business: Floats  # the variance that stays, and is the same in each period of a business
    source_errors: Floats  # [groups, sources, attributes] deviations that a source's groups share

    @property
    def own_variance(self) -> Floats:
        """What does not cancel between businesses of one source."""
        return self.sampling + self.imputation + self.business

    @property
    def variance(self) -> Floats:
        return np.asarray(self.own_variance + np.square(self.source_errors).sum(axis=1))


def room_to_disagree(ratings: Floats) -> Floats:
    """How much reviewers of a business so rated can differ, relative to one rated 4."""
    reach = BEST - NEUTRAL + 0.2  # a little room is left at the very top
    return np.asarray((reach**2 - (ratings.clip(NEUTRAL, BEST) - NEUTRAL) ** 2) / (reach**2 - 1))


def estimates(imputed: Imputed, grouped: Grouped, marks: Marks, seed: int) -> Estimates:
    tables, evidence = imputed.tables, grouped.evidence
    mentions, guessed = grouped.sum(evidence.said), np.isnan(evidence.sub_ratings)
    guessed_share = grouped.mean(guessed)
    rating = grouped.mean(marks.final).clip(WORST + INSET, BEST - INSET)
    if not tables.blend:
        rating[follows_mentions(tables) & (mentions == 0) & (guessed_share == 1)] = np.nan

    sampling = sampling_variance(grouped, marks.influence, _review_variances(tables), seed)
    sampling += _scarce_mentions(tables, mentions, grouped) * guessed_share**2
    per_review = grouped.mean(imputed.imputation_variance[grouped.order] * guessed)
    business, source = _calibration_variances(tables, grouped, rating)
    business *= guessed_share**2 * (1 - marks.sub_rating_trust)

    kinds = int(imputed.evidence.sources.max(initial=0)) + 1
    doubt = imputed.source_doubt[grouped.order] * guessed
    exposure = totals(doubt, grouped.owners * kinds + evidence.sources, len(rating) * kinds)
    exposure = ratio(exposure.reshape(-1, kinds, doubt.shape[1]), grouped.sizes[:, None, None])
    imputation = ratio(per_review, grouped.sizes[:, None])
    return Estimates(rating, sampling, imputation, business, exposure * np.sqrt(source)[:, None])


def source_variances(tables: Tables) -> Floats:
    """[rated attributes] of the error that a source's businesses share, where they are rated 4."""
    other = tables.blend.source_variance if tables.blend else UNCALIBRATED_VARIANCE
    fits = map(tables.calibrations.get, tables.attributes)
    return np.array([fit.source_variance if fit else other for fit in fits])


def _review_variances(tables: Tables) -> Floats:
    """[rated attributes] how much the marks of one business typically vary."""
    fits = map(tables.calibrations.get, tables.attributes)
    return np.array(
        [f.starred.review_variance if f else UNCALIBRATED_REVIEW_VARIANCE for f in fits]
    )


def _scarce_mentions(tables: Tables, mentions: Floats, grouped: Grouped) -> Floats:
    """Where a rating follows its mentions, a few of them agree by luck more than the bootstrap
    can see."""
    if blend := tables.blend:
        steadied = mentions + blend.steadying_mentions
        unseen = blend.lead**2 * blend.steadying_mentions / steadied**2
    else:
        unseen = TYPICAL_REVIEWS / ((mentions + TYPICAL_REVIEWS - 1) * mentions.clip(1))
    said, scores = grouped.evidence.said, grouped.evidence.rated_scores
    rate = grouped.mean(said)
    variance = UNCALIBRATED_REVIEW_VARIANCE * unseen * (1 - rate)
    if uses_paper(tables).any():
        # The paper fills every silence alike, which hides the mentions' error and removes none.
        spread = grouped.mean(scores**2, said) - grouped.mean(scores, said) ** 2
        variance += uses_paper(tables) * np.nan_to_num(ratio(spread, mentions)) * (1 - rate**2)
    return np.where(is_calibrated(tables), 0, variance)


def _calibration_variances(
    tables: Tables, grouped: Grouped, ratings: Floats
) -> tuple[Floats, Floats]:
    """The errors that no number of reviews removes: the business's own, and its source's."""
    evidence, room = grouped.evidence, room_to_disagree(ratings)
    other = tables.blend.calibration_variance if tables.blend else UNCALIBRATED_VARIANCE
    business = np.full_like(ratings, other)
    source = np.broadcast_to(source_variances(tables), ratings.shape).copy()
    starless_share = grouped.mean(np.isnan(evidence.stars)[:, None])[:, 0]
    for attribute, calibration in tables.calibrations.items():
        column = tables.attributes.index(attribute)
        starred, starless = (
            fit.calibration_variance * room[:, column] ** fit.calibration_power
            for fit in (calibration.starred, calibration.starless)
        )
        business[:, column] = starred + starless_share * (starless - starred).clip(0)
        source[:, column] *= room[:, column]
    # Nothing has tested the paper's correction, so it may be wrong by as much as it moves.
    moved = np.nan_to_num(ratings - grouped.mean(evidence.rated_scores, evidence.said))
    return business + np.where(uses_paper(tables), moved**2, 0), source
