"""Fits one attribute's sub-ratings to review features, at two levels: reviews and businesses."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import lsq_linear

from absa_tui.ratings.arrays import Flags, Floats, Ints
from absa_tui.ratings.features import SCORE_FEATURES, STAR_FEATURES
from absa_tui.ratings.opinions import context_share
from absa_tui.ratings.tables import OWN, Formula, Weights

# Typical errors, a review's own and that shared by a business's reviews: they weigh the businesses.
REVIEW_VARIANCE, BUSINESS_VARIANCE = 0.4, 0.1**2
WITHIN_WEIGHT = 0.4  # of differences within businesses: ratings are about those between them

# How large a weight is likely to be.
STARS_PRIOR, REVIEW_PRIOR, CONTEXT_PRIOR, OWN_CONTEXT_PRIOR = 10.0, 0.2, 0.08, 0.5

KEPT_ROWS = 4000
CONTEXT_FEATURES = ("score", "complaint", "emphasis", "predicted")

# A worse score for a sentence must lower the rating, also where a user's correction gives it:
# corrections change the scores, but not the ratings predicted from the text.
CONTEXT_FLOORS = {f"{feature}:{OWN}": 0.0 for feature in SCORE_FEATURES}
REVIEW_FLOORS = CONTEXT_FLOORS | {f"score:{OWN}": 0.12}


@dataclass(frozen=True)
class Sample:
    """Sub-rated reviews, as cross-products per business. The first column is the constant, and
    the sub-rating follows the last of `names`."""

    names: list[str]
    moments: Floats  # [businesses, columns, columns]
    folds: Ints  # [businesses]
    rows: Floats  # [reviews, columns] some of the reviews themselves
    row_folds: Ints

    @classmethod
    def of(
        cls, names: list[str], features: Floats, truth: Floats, businesses: Ints, folds: Ints
    ) -> "Sample":
        table = np.column_stack([features, truth])
        order = np.argsort(businesses, kind="stable")
        firsts = np.unique(businesses[order], return_index=True)[1]
        moments = np.array([part.T @ part for part in np.split(table[order], firsts[1:])])
        kept = order[:: len(order) // KEPT_ROWS + 1]
        return cls(names, moments, folds[order[firsts]], table[kept], folds[kept])

    @classmethod
    def pooled(cls, samples: Sequence["Sample"]) -> "Sample":
        arrays = zip(*((s.moments, s.folds, s.rows, s.row_folds) for s in samples), strict=True)
        return cls(samples[0].names, *map(np.concatenate, arrays))

    def in_folds(self, chosen: Flags) -> "Sample":
        kept, rows = chosen[self.folds], chosen[self.row_folds]
        return Sample(
            self.names, self.moments[kept], self.folds[kept], self.rows[rows], self.row_folds[rows]
        )

    def combined(self, names: Sequence[str], vectors: Sequence[Floats]) -> "Sample":
        """A sample whose columns are these weighted sums of ours."""
        mix = np.array(vectors).T
        moments = mix.T @ self.moments @ mix
        return Sample(list(names), moments, self.folds, self.rows @ mix, self.row_folds)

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


def fit_formula(sample: Sample) -> Formula:
    """Context is what a business's text says beyond its stars. Stars themselves get none, so that
    choosing reviews by their stars, as a filter or a bad month does, biases nothing. Nor do length
    and how often things are mentioned, which differ from site to site."""
    context = [name for name in sample.names if name.partition(":")[0] in CONTEXT_FEATURES]
    return _solve(sample, context, STAR_FEATURES)


def fit_stars_alone(sample: Sample, formula: Formula) -> Formula:
    """What `formula` gives, on average, to a business with the same stars."""
    share = context_share(np.median(sample.sizes, keepdims=True))
    rating = sample.vector(formula.review) + share * sample.vector(formula.context)
    stars = [sample.vector({name: 1}) for name in STAR_FEATURES]
    return _solve(sample.combined(STAR_FEATURES, [*stars, rating]), ["stars"], ["constant"])


def _solve(sample: Sample, context: Sequence[str], beyond: Sequence[str]) -> Formula:
    """Generalised least squares with priors and floors on the weights.

    The context term sees the `context` features less what the `beyond` ones predict of them.
    """
    names, width = sample.names, len(sample.names)
    total = sample.moments.sum(axis=0)
    given = [names.index(name) for name in beyond]
    residual = np.eye(width + 1)[:, [names.index(name) for name in context]]
    steadied = total[np.ix_(given, given)] + np.diag(np.sign(given))  # all but the constant
    residual[given] -= np.linalg.solve(steadied, total[given] @ residual)

    shares = context_share(sample.sizes)[:, None]
    between = np.column_stack([sample.means[:, :-1], shares * (sample.means @ residual)])
    weighted = between.T / (BUSINESS_VARIANCE + REVIEW_VARIANCE / sample.sizes)
    square, target = weighted @ between, weighted @ sample.means[:, -1]
    within = sample.within * WITHIN_WEIGHT / REVIEW_VARIANCE
    square[:width, :width] += within[:-1, :-1]
    target[:width] += within[:-1, -1]

    priors = [STARS_PRIOR if name in ("constant", "stars") else REVIEW_PRIOR for name in names]
    priors += [OWN_CONTEXT_PRIOR if n.endswith((OWN, "stars")) else CONTEXT_PRIOR for n in context]
    floors = [REVIEW_FLOORS.get(name, -np.inf) for name in names]
    floors += [CONTEXT_FLOORS.get(name, -np.inf) for name in context]
    root = np.linalg.cholesky(square + np.diag(np.power(priors, -2.0)))
    solved = lsq_linear(root.T, np.linalg.solve(root, target), (floors, np.inf), "bvls").x

    def named(values: Floats) -> Weights:
        return {n: round(float(v), 5) for n, v in zip(names, values, strict=False) if v}

    return Formula(named(solved[:width]), named(residual @ solved[width:]))
