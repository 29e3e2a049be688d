"""Calibrations learned from sub-ratings, with errors measured on businesses left out."""

from dataclasses import dataclass, replace

import numpy as np
from sklearn.linear_model import LogisticRegression

from absa_tui.base.arrays import Flags, Floats
from absa_tui.ratings.arrays import NEUTRAL
from absa_tui.ratings.estimates import room_to_disagree
from absa_tui.ratings.features import feature_names, features
from absa_tui.ratings.tables import OWN, Calibration, Fit, Formula
from trainer.imputation.formulas import SubRated, business_weights, fit_formula
from trainer.imputation.panel import Panel
from trainer.imputation.settings import CalibrationSettings

FEWEST_RATINGS = 30  # to calibrate an attribute on

# The calibration variances and powers considered, and what is likely before any is measured.
VARIANCES, POWERS = np.geomspace(0.03**2, 1, 70)[:, None], np.linspace(0, 4, 9)
LOG_PRIOR = -(np.log(VARIANCES / 0.15**2) ** 2 + (POWERS - 1) ** 2) / 2
FEWEST_REVIEWS = 10  # for a business's error to tell of more than its own reviewers


@dataclass(frozen=True)
class Samples:
    """One attribute's sub-rated reviews, seen with their stars and without."""

    starred: SubRated
    starless: SubRated

    def in_folds(self, folds: Flags) -> "Samples":
        return Samples(self.starred.in_folds(folds), self.starless.in_folds(folds))


def subrated_samples(panel: Panel) -> dict[str, Samples]:
    """For each attribute with enough sub-ratings."""
    panel = panel.take(panel.subrated)
    evidence, scheme = panel.evidence, panel.evidence.scheme
    with_stars, without = features(evidence), features(evidence.without_stars())
    samples = {}
    for truth, attribute in zip(panel.truth.T, scheme.rated, strict=True):
        rated = ~np.isnan(truth)
        if rated.sum() < FEWEST_RATINGS:
            continue
        starred = rated & ~np.isnan(evidence.stars)
        if starred.sum() < FEWEST_RATINGS:
            starred = rated
        names = feature_names([OWN if name == attribute else name for name in scheme.attributes])
        samples[attribute] = Samples(
            SubRated.of(names, np.column_stack([with_stars, truth]), panel, starred),
            SubRated.of(names, np.column_stack([without, truth]), panel, rated),
        )
    return samples


def calibrate(samples: Samples, settings: CalibrationSettings) -> Calibration:
    starred, starless = _fit(samples.starred, settings), _fit(samples.starless, settings)
    # What stars would have told is unknown without them, and counts in full.
    untold = max(starless.imputation_variance - starred.imputation_variance, 0)
    variance = starred.imputation_variance + untold / settings.imputation_share
    starless = replace(starless, imputation_variance=variance)
    return Calibration(starred, starless, settings.source_deviation**2)


def _calibration_error(sample: SubRated, errors: Floats, noise: float) -> tuple[float, float]:
    """The likeliest variance and power, for the part of `errors` that more reviews would leave."""
    known = ~np.isnan(errors) & (sample.sizes >= FEWEST_REVIEWS)
    rooms = room_to_disagree(sample.means[:, -1] + np.nan_to_num(errors))
    noises = noise * rooms / np.average(rooms, weights=sample.sizes) / sample.sizes
    variances = VARIANCES[..., None] * rooms[known] ** POWERS[:, None] + noises[known]
    scales = business_weights(sample.sizes, sample.sources)[1][known]
    fit = LOG_PRIOR - (np.log(variances) + errors[known] ** 2 / variances) @ scales / 2
    row, column = np.unravel_index(fit.argmax(), fit.shape)
    return float(VARIANCES[row, 0]), float(POWERS[column])


def _fit(sample: SubRated, settings: CalibrationSettings) -> Fit:
    formula = fit_formula(sample, settings)
    errors = np.full(len(sample.sizes), np.nan)
    for fold in np.unique(sample.folds) if np.ptp(sample.folds) else ():
        others = sample.in_folds(np.arange(sample.folds.max() + 1) != fold)
        held = sample.folds == fold
        errors[held] = sample.errors(fit_formula(others, settings))[held]
    noise = sample.within_variance(sample.vector(formula.review, -1))
    variance, power = _calibration_error(sample, errors, noise)
    return Fit(
        formula,
        satisfied=_satisfied_line(sample, formula),
        review_variance=sample.within_variance(sample.vector(formula.review)),
        imputation_variance=settings.imputation_share * noise,
        calibration_variance=variance,
        calibration_power=power,
    )


def _satisfied_line(sample: SubRated, formula: Formula) -> list[float]:
    # One pleased and one displeased reviewer are added, so that both kinds are always there.
    values = np.append(sample.rows @ sample.vector(formula.review), [5, 1])
    satisfied = np.append(sample.rows[:, -1] > NEUTRAL, [True, False])
    fitted = LogisticRegression(solver="newton-cholesky").fit(values[:, None], satisfied)
    return [float(fitted.intercept_[0]), float(fitted.coef_[0, 0])]
