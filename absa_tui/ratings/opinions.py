"""What each reviewer would have said about each attribute, by the best method the tables allow."""

from dataclasses import dataclass

import numpy as np

from absa_tui.ratings.arrays import BEST, NEUTRAL, Flags, Floats, Ints, ratio, slices
from absa_tui.ratings.evidence import Evidence
from absa_tui.ratings.features import feature_names, features, stars_or_predicted, weight_vector
from absa_tui.ratings.paper import SCORES, silence_chances
from absa_tui.ratings.tables import Calibration, Tables

CONTEXT_REVIEWS = 8  # a group of this size gets half of the context term

# Without sub-ratings the errors cannot be measured; these are about what hotels show.
UNCALIBRATED_REVIEW_VARIANCE = 1.3
UNCALIBRATED_VARIANCE = 0.3**2


def context_share(sizes: Ints | Floats) -> Floats:
    """How far the other reviews of a group can be trusted to speak for each of its reviewers."""
    return ratio((sizes - 1).clip(0), sizes + CONTEXT_REVIEWS)


@dataclass(frozen=True)
class Opinions:
    """All arrays are [reviews, attributes]. A group's rating is the mean of `in_context`."""

    counted: Flags  # all reviews, unless there is no way to impute
    value: Floats
    context: Floats
    stars_value: Floats  # `value` and `context` from the stars alone
    stars_context: Floats
    imputation_variance: Floats
    starless: Flags  # [reviews]

    def in_context(self, share: Floats) -> Floats:
        return self.value + share * self.context


def opinions(evidence: Evidence, tables: Tables) -> Opinions:
    shape = (len(evidence), len(tables.attributes))
    value, context, stars_value, stars_context, variance = np.zeros((5, *shape), np.float32)
    result = Opinions(
        np.ones(shape, bool),
        *(value, context, stars_value, stars_context, variance),
        starless=np.isnan(evidence.stars),
    )
    calibrations = {}
    for column, attribute in enumerate(tables.attributes):
        if calibration := tables.calibration(attribute):
            calibrations[column] = calibration
        else:
            _fill_uncalibrated(result, evidence, tables, column)
    if calibrations:
        _fill_calibrated(result, evidence, calibrations)
    return result


def _fill_calibrated(into: Opinions, evidence: Evidence, by_column: dict[int, Calibration]) -> None:
    names = feature_names(evidence.attributes)
    columns = np.array(list(by_column))
    outputs = (into.value, into.context, into.stars_value, into.stars_context)
    for starless in np.unique(into.starless):
        fits = [each.starless if starless else each.starred for each in by_column.values()]
        weights = np.array(
            [
                weight_vector(terms, evidence.attributes[column], names)
                for column, fit in zip(columns, fits, strict=True)
                for formula in (fit.formula, fit.stars_alone)
                for terms in (formula.review, formula.context)
            ]
        )
        matching = np.flatnonzero(into.starless == starless)
        for part in slices(len(matching), 4096):
            rows = matching[part]
            cells = np.ix_(rows, columns)
            terms = features(evidence.take(rows)) @ weights.T
            for offset, output in enumerate(outputs):
                output[cells] = terms[:, offset :: len(outputs)]
            into.imputation_variance[cells] = [fit.imputation_variance for fit in fits]


def _fill_uncalibrated(into: Opinions, evidence: Evidence, tables: Tables, column: int) -> None:
    said = evidence.counts[:, column] > 0
    chances = silence_chances(tables)[:, column]
    mean = chances @ SCORES
    variance = chances @ SCORES**2 - mean**2
    value = np.where(said, evidence.scores[:, column], mean[evidence.tiers])
    into.counted[:, column] = ~np.isnan(value)
    into.value[:, column] = np.nan_to_num(value)
    into.stars_value[:, column] = stars_or_predicted(evidence)
    into.imputation_variance[:, column] = np.nan_to_num(variance)[evidence.tiers] * ~said


def room_to_disagree(ratings: Floats) -> Floats:
    """How much reviewers of a business so rated can differ, relative to one rated 4."""
    reach = BEST - NEUTRAL + 0.2  # a little room is left at the very top
    return np.asarray((reach**2 - (ratings.clip(NEUTRAL, BEST) - NEUTRAL) ** 2) / (reach**2 - 1))


def review_variances(tables: Tables) -> Floats:
    """[attributes] how much the imputed sub-ratings of one business typically vary."""
    fits = [tables.calibration(attribute) for attribute in tables.attributes]
    return np.array(
        [f.starred.review_variance if f else UNCALIBRATED_REVIEW_VARIANCE for f in fits]
    )


def calibration_variances(tables: Tables, ratings: Floats, starless_share: Floats) -> Floats:
    """The error that no number of reviews removes from `ratings` [groups, attributes]."""
    variances = np.full_like(ratings, UNCALIBRATED_VARIANCE)
    for column, attribute in enumerate(tables.attributes):
        if calibration := tables.calibration(attribute):
            room = room_to_disagree(ratings[:, column])
            starred, starless = (
                fit.calibration_variance * room**fit.calibration_power
                for fit in (calibration.starred, calibration.starless)
            )
            variances[:, column] = starred + starless_share[:, 0] * (starless - starred).clip(0)
    return variances


def satisfied_chances(evidence: Evidence, tables: Tables, values: Floats) -> Floats:
    """The chance that each reviewer, imputed `values`, would rate each attribute above 3."""
    chances = np.empty_like(values)
    starless = np.isnan(evidence.stars)
    if_silent = np.nan_to_num(silence_chances(tables) @ (SCORES > NEUTRAL))
    for column, attribute in enumerate(tables.attributes):
        if calibration := tables.calibration(attribute):
            lines = zip(calibration.starless.satisfied, calibration.starred.satisfied, strict=True)
            intercept, slope = (np.where(starless, *pair) for pair in lines)
            chances[:, column] = (1 + np.tanh((intercept + slope * values[:, column]) / 2)) / 2
        else:
            chances[:, column] = np.where(
                evidence.counts[:, column] > 0,
                evidence.scores[:, column] > NEUTRAL,
                if_silent[evidence.tiers, column],
            )
    return chances
