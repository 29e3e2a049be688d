"""Calibrations for attributes that have no sub-ratings, lent by those that have."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from absa_tui.ratings import OVERALL
from absa_tui.ratings.features import SCORE_FEATURES, STAR_FEATURES
from absa_tui.ratings.tables import OWN, Calibration, Fit
from trainer.imputation.calibration import Samples, calibrate
from trainer.imputation.formulas import Sample, fit_formula

# What means the same for any attribute in any domain.
PORTABLE = [
    *STAR_FEATURES,
    *(f"{feature}:{OWN}" for feature in ("mentioned", *SCORE_FEATURES)),
    f"predicted:{OVERALL}",
]

# Sub-rated attributes resemble each other more than a new one need resemble them.
LEAST_VARIANCE = 0.2**2
AMPLE_REVIEWS = 30  # a business with more counts no more


def portable(samples: Mapping[str, Samples]) -> dict[str, Samples]:
    """The samples with only the features that any borrower has."""

    def narrowed(sample: Sample) -> Sample:
        kept = [sample.vector({name: 1}) for name in PORTABLE]
        return sample.combined(PORTABLE, [*kept, sample.vector({}, of_truth=1)])

    return {n: Samples(narrowed(s.starred), narrowed(s.starless)) for n, s in samples.items()}


def lend(samples: Mapping[str, Samples], donors: Sequence[str] | None = None) -> Calibration:
    """A calibration from `donors` among the `portable` samples: by default from whichever serves
    the others best, one attribute or all pooled. Its error is what that borrowing cost them."""
    starred = {name: each.starred for name, each in samples.items()}
    starless = {name: each.starless for name, each in samples.items()}
    candidates = [list(samples), *([name] for name in samples)]
    best = min(candidates, key=lambda choice: _cost(starred, choice))
    donors = donors or best
    own = calibrate(
        Samples(*(Sample.pooled([view[name] for name in donors]) for view in (starred, starless)))
    )

    def widened(fit: Fit, cost: float) -> Fit:
        variance = max(cost, fit.calibration_variance + LEAST_VARIANCE)
        return replace(fit, calibration_variance=variance, calibration_power=0)

    cost = _cost(starred, best)
    return Calibration(
        widened(own.starred, cost),
        widened(own.starless, max(cost, _cost(starless, best))),
        ", ".join(donors),
    )


def _cost(samples: Mapping[str, Sample], donors: Sequence[str]) -> float:
    """The calibration variance as each attribute borrows from the donors other than itself."""
    costs = []
    for name, borrower in samples.items():
        if others := [samples[donor] for donor in donors if donor != name]:
            formula = fit_formula(Sample.pooled(others))
            noise = borrower.within_variance(borrower.vector(formula.review, -1))
            excess = borrower.errors(formula) ** 2 - noise / borrower.sizes
            costs.append(np.average(excess, weights=borrower.sizes.clip(max=AMPLE_REVIEWS)))
    return float(np.mean(costs or 0))
