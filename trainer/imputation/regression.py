"""The paper's equations 13 and 14, and the imputation tables that follow from them."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from absa_tui.base.arrays import Flags, Floats
from absa_tui.ratings import Evidence
from absa_tui.ratings.arrays import Ints
from absa_tui.ratings.evidence import UNKNOWN_TIER
from absa_tui.ratings.tables import TIER_NAMES, Imputation
from trainer.imputation.fixed_effects import Coefficients, absorbed_regression
from trainer.imputation.overlap import overlap_chances

CLASSES = 6  # missing, then scores 1 to 5
ROWS_PER_COEFFICIENT = 10  # that must be left once reviewer and business effects have had theirs


@dataclass(frozen=True)
class PaperFit:
    """Estimates are [attributes, classes], by tier name; a baseline has no standard error."""

    attributes: tuple[str, ...]
    estimates: dict[str, Coefficients]
    notes: list[str]

    @property
    def tables(self) -> dict[str, Imputation]:
        """An attribute has no table if even the pooled fit cannot place its silence."""
        tables = {}
        for row, attribute in enumerate(self.attributes):
            table = {
                tier: chances.tolist()
                for tier, fit in self.estimates.items()
                if (chances := overlap_chances(fit.coefficients[row], fit.errors[row])) is not None
            }
            if TIER_NAMES[UNKNOWN_TIER] in table:
                tables[attribute] = table
        return tables


def score_classes(evidence: Evidence) -> Ints:
    """[reviews, attributes]: 0 for missing, else the mean score rounded half up."""
    return np.asarray(np.nan_to_num(np.floor(evidence.rated_scores + 0.5)), np.int8)


def fit_paper(
    evidence: Evidence, businesses: Ints, reviewers: Ints, min_reviews: int = 2
) -> PaperFit:
    """Equation 13 on all reviews with stars, and equation 14 on those with a known tier.

    `reviewers` is negative where unknown.
    """
    starred = ~np.isnan(evidence.stars)
    estimates: dict[str, Coefficients] = {}
    notes = []
    for equation, usable, tiers in (
        (13, starred, np.full_like(evidence.tiers, UNKNOWN_TIER)),
        (14, starred & (evidence.tiers != UNKNOWN_TIER), evidence.tiers),
    ):
        if not usable.any():
            continue
        panel = regulars(usable, reviewers, min_reviews)
        columns = len(np.unique(tiers[usable])) * len(evidence.scheme.rated) * (CLASSES - 1)
        spare = panel.sum() - len(np.unique(reviewers[panel])) - len(np.unique(businesses[panel]))
        has_panel = spare >= ROWS_PER_COEFFICIENT * columns
        rows = panel if has_panel else usable
        estimates |= _regress(
            evidence.take(rows),
            tiers[rows],
            businesses[rows],
            reviewers[rows] if has_panel else None,
        )
        by_regulars = f"{panel.sum():,} reviews by reviewers with {min_reviews} or more"
        notes.append(
            f"Equation {equation}: {by_regulars}, with reviewer and business effects."
            if has_panel
            else f"Equation {equation}: reviewer effects dropped, as {by_regulars} are too few; "
            f"all {usable.sum():,} reviews used, with business effects."
        )
    return PaperFit(evidence.scheme.rated, estimates, notes)


def regulars(usable: Flags, reviewers: Ints, min_reviews: int) -> Flags:
    named = usable & (reviewers >= 0)
    written = np.bincount(reviewers[named], minlength=reviewers.max(initial=0) + 1)
    return np.where(named, written[reviewers.clip(0)] >= min_reviews, False)


def _regress(
    evidence: Evidence, tiers: Ints, businesses: Ints, reviewers: Ints | None
) -> dict[str, Coefficients]:
    classes = score_classes(evidence)
    count, width = classes.shape
    shape = (len(TIER_NAMES), width, CLASSES)
    cells = np.ravel_multi_index((tiers[:, None], np.arange(width), classes), shape).ravel()
    indicators = sparse.csr_array(
        (np.ones(len(cells)), cells, np.arange(count + 1) * width), (count, np.prod(shape))
    )
    seen = indicators.sum(axis=0).reshape(shape) > 0
    # The baseline is score 1, or where nobody gave a 1, the lowest score given.
    baseline = seen & (np.arange(CLASSES) == seen[..., 1:].argmax(axis=2)[..., None] + 1)
    free = seen & ~baseline
    length = sparse.csr_array(evidence.sentences[:, None] / 10)
    design = sparse.hstack([indicators[:, free.ravel()], length], format="csr")
    fitted = absorbed_regression(design, evidence.stars, businesses, reviewers)
    # With one sentence a mention, length says only what is missing.
    if np.isnan(fitted.coefficients[-1]):
        fitted = absorbed_regression(design[:, :-1], evidence.stars, businesses, reviewers)

    def placed(values: Floats, at_baseline: float) -> Floats:
        table = np.where(baseline, at_baseline, np.nan)
        table[free] = values[: free.sum()]
        return table

    coefficients, errors = placed(fitted.coefficients, 0), placed(fitted.errors, np.nan)
    return {TIER_NAMES[t]: Coefficients(coefficients[t], errors[t]) for t in np.unique(tiers)}
