"""Ratings held against reviewers' own sub-ratings, always for businesses left out of the fit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from absa_tui.base.arrays import Flags, Floats
from absa_tui.ratings import Imputed, rate
from absa_tui.ratings.arrays import NEUTRAL, Ints
from trainer.imputation.panel import Panel

FEWEST_SUBRATINGS = 20  # for a business to be measured
LARGE = 2  # times the size of a sample, for a business to stand for all its reviewers
DRAWS = 300  # at least, for each attribute and size

_ESTIMATES = ("mentioned", "paper", "corrected", "low", "high", "satisfied")


@dataclass(frozen=True)
class Comparison:
    """One attribute's estimates beside the truth, a value per group of reviews."""

    truth: Floats
    truly_satisfied: Floats
    stars: Floats
    folds: Ints
    sources: NDArray[np.str_]
    mentioned: Floats
    paper: Floats
    corrected: Floats
    low: Floats
    high: Floats
    satisfied: Floats

    def take(self, rows: Flags) -> "Comparison":
        return Comparison(*(values[rows] for values in vars(self).values()))

    def rmse(self, estimate: Floats) -> float:
        return float(np.sqrt(np.nanmean((estimate - self.truth) ** 2)))

    def beyond_stars(self, estimate: Floats) -> float:
        """The correlation with the truth, once mean stars are partialled out of both."""
        known = ~np.isnan(estimate)
        stars = self.stars[known]
        left = [
            values - np.polyval(np.polyfit(stars, values, 1), stars)
            for values in (estimate[known], self.truth[known])
        ]
        return float(np.corrcoef(left)[0, 1])

    def calibrated(self, estimate: Floats) -> Floats:
        """`estimate` through the line that best gives the truth in its source's other folds."""
        result = np.full_like(estimate, np.nan)
        for source, fold in set(zip(self.sources, self.folds, strict=True)):
            held = (self.sources == source) & (self.folds == fold)
            others = (self.sources == source) & ~held & ~np.isnan(estimate)
            if others.sum() > 2:
                line = np.polyfit(estimate[others], self.truth[others], 1)
                result[held] = np.polyval(line, estimate[held])
        return result

    @property
    def bias(self) -> float:
        return float(np.mean(self.corrected - self.truth))

    @property
    def coverage(self) -> float:
        return float(np.mean((self.low <= self.truth) & (self.truth <= self.high)))

    @property
    def width(self) -> float:
        return float(np.mean(self.high - self.low))


@dataclass(frozen=True)
class RatingTrial:
    """One attribute of a panel. Each fold's reviews are rated from an imputation of their own."""

    panel: Panel
    imputed: Mapping[int, Imputed]  # by fold, each with a row for every review of the panel
    attribute: str
    among: Flags  # the reviews to measure

    @property
    def column(self) -> int:
        return self.panel.evidence.scheme.rated.index(self.attribute)

    @property
    def truth(self) -> Floats:
        return self.panel.truth[:, self.column]

    @property
    def rated(self) -> Flags:
        return self.among & ~np.isnan(self.truth) & ~np.isnan(self.panel.evidence.stars)

    def businesses(self, fewest: int = FEWEST_SUBRATINGS) -> list[Ints]:
        """The sub-rated reviews of each business that has enough."""
        rows = np.flatnonzero(self.rated)
        rows = rows[np.argsort(self.panel.businesses[rows], kind="stable")]
        parts = np.split(rows, np.flatnonzero(np.diff(self.panel.businesses[rows])) + 1)
        return [part for part in parts if len(part) >= fewest]

    def large(self, size: int) -> list[Ints]:
        return self.businesses(max(LARGE * size, FEWEST_SUBRATINGS))

    def compare(self, groups: Sequence[Ints]) -> Comparison:
        """Each of `groups` lists reviews of one fold."""
        panel, firsts = self.panel, [rows[0] for rows in groups]
        folds = panel.folds[firsts]
        estimates = {name: np.empty(len(groups)) for name in _ESTIMATES}
        for fold in np.unique(folds).tolist():
            held = np.flatnonzero(folds == fold)
            members = [groups[index] for index in held.tolist()]
            owners = np.repeat(np.arange(len(held)), list(map(len, members)))
            ratings = rate(self.imputed[fold].take(np.concatenate(members)), owners, len(held))
            for name, values in estimates.items():
                values[held] = getattr(ratings, name)[:, self.column]
        truth, satisfied, stars = (
            np.array([values[rows].mean() for rows in groups], float)
            for values in (self.truth, self.truth > NEUTRAL, panel.evidence.stars)
        )
        return Comparison(truth, satisfied, stars, folds, panel.sources[firsts], **estimates)

    def whole(self) -> Comparison:
        return self.compare(self.businesses())

    def sampled(self, size: int) -> Comparison:
        """`size` reviews of a large business, against the mean sub-rating of all its reviewers.

        They are drawn with replacement, or they would be too like the whole that they are part of.
        """
        rng = np.random.default_rng(size)
        large = self.large(size)
        large *= DRAWS // len(large) + 1
        truth = np.array([self.truth[rows].mean() for rows in large])
        return replace(self.compare([rng.choice(rows, size) for rows in large]), truth=truth)

    def poor(self, mean_stars: float, size: int = 40, count: int = 30) -> Comparison:
        """`count` businesses a fold, drawn from its reviews with more weight on low stars."""
        rng = np.random.default_rng(size)
        groups: list[Ints] = []
        for fold in np.unique(self.panel.folds[self.rated]):
            rows = np.flatnonzero(self.rated & (self.panel.folds == fold))
            stars, kinds, counts = np.unique(
                self.panel.evidence.stars[rows], return_inverse=True, return_counts=True
            )
            tilts = np.exp(np.linspace(-3, 3, 121)[:, None] * stars)
            tilts /= (tilts @ counts)[:, None]
            best = np.abs(tilts @ (counts * stars) - mean_stars).argmin()
            groups += list(rng.choice(rows, (count, size), p=tilts[best, kinds]))
        return self.compare(groups)
