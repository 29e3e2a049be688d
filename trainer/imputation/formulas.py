"""Fits one attribute's sub-ratings to review features, at two levels: reviews and businesses."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import lsq_linear

from absa_tui.ratings.arrays import Flags, Floats, Ints
from absa_tui.ratings.features import STAR_FEATURES
from absa_tui.ratings.opinions import context_share
from absa_tui.ratings.tables import OWN, Formula, Weights

BUSINESS_VARIANCE = 0.1**2  # of the error that a business's reviews share; it sets their weight
REVIEW_PRIOR, CONTEXT_PRIOR, OWN_CONTEXT_PRIOR = 0.1, 0.05, 0.3  # each a weight's likely size
STARS_PRIOR = 10.0
KEPT_ROWS = 8000

# A worse score for a sentence must lower the rating, also where a user's correction gives it:
# corrections change the scores, but not the ratings predicted from the text.
REVIEW_FLOORS = {f"score:{OWN}": 0.15, f"complaint:{OWN}": 0.0, f"emphasis:{OWN}": 0.0}
CONTEXT_FLOORS = dict.fromkeys(REVIEW_FLOORS, 0.0)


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

    def only(self, names: Sequence[str]) -> "Sample":
        columns = [*map(self.names.index, names), -1]
        moments = self.moments[:, columns][:, :, columns]
        return Sample(list(names), moments, self.folds, self.rows[:, columns], self.row_folds)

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


def context_names(names: Sequence[str]) -> list[str]:
    return [
        name for name in names if name.startswith(("score", "complaint", "emphasis", "predicted"))
    ]


def fit_stars_alone(sample: Sample) -> Formula:
    return fit_formula(sample, [])


def fit_formula(sample: Sample, context: Sequence[str]) -> Formula:
    """Generalised least squares with priors; `context` names the features that get that term.

    Context is what a business's text says beyond its stars. Stars themselves get none, so that
    choosing reviews by their stars, as a filter or a bad month does, biases nothing.
    """
    names, width = sample.names, len(sample.names)
    total = sample.moments.sum(axis=0)
    stars = [names.index(name) for name in STAR_FEATURES]
    beyond_stars = np.eye(width + 1)[:, [names.index(name) for name in context]]
    beyond_stars[stars] -= np.linalg.lstsq(
        total[np.ix_(stars, stars)] + np.diag([0] + [1] * (len(stars) - 1)),
        total[stars] @ beyond_stars,
    )[0]

    noise = 0.4  # about the variance of a sub-rating around its prediction
    shares = context_share(sample.sizes)[:, None]
    between = np.column_stack([sample.means[:, :-1], shares * (sample.means @ beyond_stars)])
    weighted = between.T / (BUSINESS_VARIANCE + noise / sample.sizes)
    square, target = weighted @ between, weighted @ sample.means[:, -1]
    within = sample.within * WITHIN_WEIGHT / noise
    square[:width, :width] += within[:-1, :-1]
    target[:width] += within[:-1, -1]

    priors = [STARS_PRIOR if name in STAR_FEATURES[:2] else REVIEW_PRIOR for name in names]
    priors += [OWN_CONTEXT_PRIOR if name.endswith(OWN) else CONTEXT_PRIOR for name in context]
    floors = [REVIEW_FLOORS.get(name, -np.inf) for name in names]
    floors += [CONTEXT_FLOORS.get(name, -np.inf) for name in context]
    root = np.linalg.cholesky(square + np.diag(np.power(priors, -2.0)))
    solved = lsq_linear(root.T, np.linalg.solve(root, target), (floors, np.inf), "bvls").x

    def named(values: Floats) -> Weights:
        return {n: round(float(v), 5) for n, v in zip(names, values, strict=False) if v}

    return Formula(named(solved[:width]), named(beyond_stars @ solved[width:]))


WITHIN_WEIGHT = 1.0
