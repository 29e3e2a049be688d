"""Calibrations for attributes that have no sub-ratings, lent by those that have."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from absa_tui.ratings import OVERALL
from absa_tui.ratings.features import STAR_FEATURES
from absa_tui.ratings.tables import OWN, Calibration, Fit
from trainer.imputation.calibration import Samples, calibrate, shared_variance
from trainer.imputation.formulas import Sample, context_names, fit_formula

# What means the same for any attribute in any domain.
PORTABLE = [
    *STAR_FEATURES,
    *(f"{feature}:{OWN}" for feature in ("mentioned", "score", "complaint", "emphasis")),
    f"predicted:{OVERALL}",
]

# Sub-rated attributes resemble each other more than a new one need resemble them.
LEAST_VARIANCE = 0.2**2


def portable(samples: Sequence[Samples]) -> Samples:
    return Samples(
        Sample.pooled([each.starred.only(PORTABLE) for each in samples]),
        Sample.pooled([each.starless.only(PORTABLE) for each in samples]),
    )


def candidates(attributes: Sequence[str]) -> list[tuple[str, ...]]:
    """Each attribute alone, and all of them pooled."""
    return list(dict.fromkeys([*((name,) for name in attributes), tuple(attributes)]))


def lending_variances(samples: Mapping[str, Samples], donors: Sequence[str]) -> list[float]:
    """The calibration variance, with stars and without, of attributes that borrow from `donors`.

    Each attribute borrows in turn, from the donors other than itself.
    """
    measured = []
    for borrower, own in samples.items():
        if others := [samples[name] for name in donors if name != borrower]:
            pairs = zip(
                vars(portable(others)).values(), vars(portable([own])).values(), strict=True
            )
            measured.append([_variance(lent, borrowing) for lent, borrowing in pairs])
    return np.mean(measured or [[0, 0]], axis=0).tolist()  # type: ignore[no-any-return]


def _variance(donor: Sample, borrower: Sample) -> float:
    formula = fit_formula(donor, context_names(PORTABLE))
    noise = borrower.within_variance(borrower.vector(formula.review, -1))
    return shared_variance(borrower, borrower.errors(formula), noise)


def lend(samples: Mapping[str, Samples], donors: Sequence[str] | None = None) -> Calibration:
    """A calibration from `donors`, by default the candidates that serve the others best.

    Its error is what borrowing from those best ones was measured to cost.
    """
    costs = {choice: lending_variances(samples, choice) for choice in candidates(list(samples))}
    best = min(costs, key=lambda choice: costs[choice][0])
    donors = donors or best
    own = calibrate(portable([samples[name] for name in donors]))

    def widened(fit: Fit, cost: float) -> Fit:
        variance = max(cost, fit.calibration_variance + LEAST_VARIANCE)
        return replace(fit, calibration_variance=variance)

    starred, starless = costs[best]
    return Calibration(
        widened(own.starred, starred),
        widened(own.starless, max(starred, starless)),
        ", ".join(donors),
    )
