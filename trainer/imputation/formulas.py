"""Fits one attribute's sub-ratings to review features, at two levels: reviews and businesses."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import lsq_linear

from absa_tui.base.arrays import Flags, Floats
from absa_tui.ratings.arrays import Ints
from absa_tui.ratings.features import SCORE_FEATURES, STAR_FEATURES
from absa_tui.ratings.marks import context_share
from absa_tui.ratings.tables import OWN, Formula, Weights
from trainer.imputation.panel import Panel
from trainer.imputation.settings import CalibrationSettings

# Typical errors, a review's own and that shared by a business's reviews: they weigh the businesses.
REVIEW_VARIANCE, BUSINESS_VARIANCE = 0.4, 0.1**2
AMPLE_PRECISION = 3000  # about sixty businesses' worth; a source with less counts for less

STARS_PRIOR = 10.0  # the constant and the weight of stars are left free
KEPT_ROWS = 4000
CONTEXT_FEATURES = ("score", "complaint", "emphasis", "predicted")

# A worse score for a sentence must lower the rating, also where a user's correction gives it:
# corrections change the scores, but not the ratings predicted from the text.
CONTEXT_FLOORS = {f"{feature}:{OWN}": 0.0 for feature in SCORE_FEATURES}
REVIEW_FLOORS = CONTEXT_FLOORS | {f"score:{OWN}": 0.12}


@dataclass(frozen=True)
class SubRated:
    """Sub-rated reviews, as cross-products per business. The first column is the constant, and
    the sub-rating follows the last of `names`."""

    names: list[str]
    moments: Floats  # [businesses, columns, columns]
    folds: Ints  # [businesses]
    sources: NDArray[np.str_]  # [businesses]
    rows: Floats  # [reviews, columns] some of the reviews themselves
    row_folds: Ints

    @classmethod
    def of(cls, names: list[str], table: Floats, panel: Panel, rows: Flags) -> "SubRated":
        """`table` has a row for each review of the panel: its features, then its sub-rating."""
        table, businesses, folds = table[rows], panel.businesses[rows], panel.folds[rows]
        order = np.argsort(businesses, kind="stable")
        firsts = np.unique(businesses[order], return_index=True)[1]
        moments = np.array([part.T @ part for part in np.split(table[order], firsts[1:])])
        kept = order[:: len(order) // KEPT_ROWS + 1]
        sources = panel.sources[rows][order[firsts]]
        return cls(names, moments, folds[order[firsts]], sources, table[kept], folds[kept])

    def in_folds(self, chosen: Flags) -> "SubRated":
        kept, rows = chosen[self.folds], chosen[self.row_folds]
        by_business = self.moments[kept], self.folds[kept], self.sources[kept]
        return SubRated(self.names, *by_business, self.rows[rows], self.row_folds[rows])

    @property
    def sizes(self) -> Floats:
        return self.moments[:, 0, 0]

    @property
    def means(self) -> Floats:
        return self.moments[:, 0] / self.sizes[:, None]

    @property
    def within(self) -> Floats:
        """The cross-products of all reviews about their business's means."""
        return np.asarray(self.moments.sum(axis=0) - self.moments[:, 0].T @ self.means)

    def vector(self, weights: Weights, of_truth: float = 0) -> Floats:
        return np.array([*(weights.get(name, 0) for name in self.names), of_truth])

    def within_variance(self, vector: Floats) -> float:
        return float(vector @ self.within @ vector / max((self.sizes - 1).sum(), 1))

    def errors(self, formula: Formula) -> Floats:
        """Each business's rating less its mean sub-rating."""
        context = context_share(self.sizes) * (self.means @ self.vector(formula.context))
        return self.means @ self.vector(formula.review, -1) + context


def business_weights(sizes: Floats, sources: NDArray[np.str_]) -> tuple[Floats, Floats]:
    """Each business's precision, scaled so that ample sources count equally; and the scale."""
    precisions = 1 / (BUSINESS_VARIANCE + REVIEW_VARIANCE / sizes)
    codes = np.unique(sources, return_inverse=True)[1]
    totals = np.bincount(codes, precisions)
    counted = totals.clip(max=AMPLE_PRECISION)
    scales = (counted / totals * totals.sum() / counted.sum())[codes]
    return precisions * scales, scales


def fit_formula(sample: SubRated, settings: CalibrationSettings) -> Formula:
    """Generalised least squares with priors and floors on the weights.

    Context is what a business's text says beyond its stars. Stars themselves get none, so that
    choosing reviews by their stars, as a filter or a bad month does, biases nothing. Nor do length
    and how often things are mentioned, which differ from source to source.
    """
    names, width = sample.names, len(sample.names)
    context = [name for name in names if name.partition(":")[0] in CONTEXT_FEATURES]
    weights, scales = business_weights(sample.sizes, sample.sources)
    total = np.tensordot(scales, sample.moments, 1)
    given = [names.index(name) for name in STAR_FEATURES]
    residual = np.eye(width + 1)[:, [names.index(name) for name in context]]
    steadied = total[np.ix_(given, given)] + np.diag(np.sign(given))  # all but the constant
    residual[given] -= np.linalg.solve(steadied, total[given] @ residual)

    shares = context_share(sample.sizes)[:, None]
    between = np.column_stack([sample.means[:, :-1], shares * (sample.means @ residual)])
    weighted = between.T * weights
    square, target = weighted @ between, weighted @ sample.means[:, -1]
    within = total - (sample.moments[:, 0].T * scales) @ sample.means
    within *= settings.within_weight / REVIEW_VARIANCE
    square[:width, :width] += within[:-1, :-1]
    target[:width] += within[:-1, -1]

    priors = [
        STARS_PRIOR if name in ("constant", "stars") else settings.review_prior for name in names
    ]
    priors += [
        settings.own_context_prior if name.endswith(OWN) else settings.context_prior
        for name in context
    ]
    floors = [REVIEW_FLOORS.get(name, -np.inf) for name in names]
    floors += [CONTEXT_FLOORS.get(name, -np.inf) for name in context]
    root = np.linalg.cholesky(square + np.diag(np.power(priors, -2.0)))
    solved = lsq_linear(root.T, np.linalg.solve(root, target), (floors, np.inf), "bvls").x

    def named(values: Floats) -> Weights:
        return {n: round(float(v), 5) for n, v in zip(names, values, strict=False) if v}

    return Formula(named(solved[:width]), named(residual @ solved[width:]))
