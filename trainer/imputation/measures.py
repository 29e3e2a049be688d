"""Ratings held against reviewers' own sub-ratings, always for businesses left out of the fit."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from absa_tui.ratings import Tables, rate
from absa_tui.ratings.arrays import NEUTRAL, Flags, Floats, Ints
from trainer.imputation.calibration import Samples, calibrate, without_stars
from trainer.imputation.panel import FOLDS, Panel

FEWEST_SUBRATINGS = 20  # for a business to be measured
LARGE = 200  # sub-ratings
DRAWS = 800  # at least, from the large businesses, for each attribute and size


@dataclass(frozen=True)
class Comparison:
    """One attribute's estimates beside the truth, a value per group of reviews."""

    truth: Floats
    truly_satisfied: Floats
    stars: Floats
    folds: Ints
    mentioned: Floats
    paper: Floats
    corrected: Floats
    low: Floats
    high: Floats
    satisfied: Floats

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
        """`estimate` through the line that best gives the truth in the other folds."""
        result = np.full_like(estimate, np.nan)
        for fold in np.unique(self.folds):
            held = self.folds == fold
            others = ~held & ~np.isnan(estimate)
            line = np.polyfit(estimate[others], self.truth[others], 1)
            result[held] = np.polyval(line, estimate[held])
        return result

    @property
    def coverage(self) -> float:
        return float(np.mean((self.low <= self.truth) & (self.truth <= self.high)))

    @property
    def width(self) -> float:
        return float(np.mean(self.high - self.low))


def fold_samples(samples: Mapping[str, Samples]) -> Iterator[dict[str, Samples]]:
    """For each fold, the samples without it."""
    for fold in range(FOLDS):
        yield {name: each.in_folds(np.arange(FOLDS) != fold) for name, each in samples.items()}


def fold_tables(tables: Tables, samples: Mapping[str, Samples]) -> list[Tables]:
    return [
        replace(tables, calibrations={name: calibrate(each) for name, each in others.items()})
        for others in fold_samples(samples)
    ]


@dataclass(frozen=True)
class Trial:
    """One attribute of a panel, rated with the tables that go with each review's fold."""

    panel: Panel
    tables: Sequence[Tables]
    attribute: str

    @property
    def column(self) -> int:
        return self.panel.evidence.attributes.index(self.attribute)

    @property
    def truth(self) -> Floats:
        return self.panel.truth[:, self.column]

    @property
    def rated(self) -> Flags:
        return ~np.isnan(self.truth) & ~np.isnan(self.panel.evidence.stars)

    def businesses(self, fewest: int = FEWEST_SUBRATINGS) -> list[Ints]:
        """The sub-rated reviews of each business that has enough."""
        rows = np.flatnonzero(self.rated)
        rows = rows[np.argsort(self.panel.businesses[rows], kind="stable")]
        parts = np.split(rows, np.flatnonzero(np.diff(self.panel.businesses[rows])) + 1)
        return [part for part in parts if len(part) >= fewest]

    def compare(self, groups: Sequence[Ints], *, stars: bool = True) -> Comparison:
        """Each of `groups` lists reviews of one fold."""
        panel = self.panel
        evidence = panel.evidence if stars else without_stars(panel.evidence)
        folds = panel.folds[[rows[0] for rows in groups]]
        names = ("mentioned", "paper", "corrected", "low", "high", "satisfied")
        estimates = {name: np.empty(len(groups)) for name in names}
        for fold in np.unique(folds):
            held = np.flatnonzero(folds == fold)
            members = [groups[index] for index in held.tolist()]
            owners = np.repeat(np.arange(len(held)), list(map(len, members)))
            taken = evidence.take(np.concatenate(members, dtype=np.int64))
            ratings = rate(taken, owners, len(held), self.tables[fold])
            for name, values in estimates.items():
                values[held] = getattr(ratings, name)[:, self.column]
        truth, satisfied, mean_stars = (
            np.array([values[rows].mean() for rows in groups], float)
            for values in (self.truth, self.truth > NEUTRAL, panel.evidence.stars)
        )
        return Comparison(truth, satisfied, mean_stars, folds, **estimates)

    def whole(self, *, stars: bool = True) -> Comparison:
        return self.compare(self.businesses(), stars=stars)

    def sampled(self, size: int, *, stars: bool = True) -> Comparison:
        """`size` reviews of a large business, against the mean sub-rating of all its reviewers."""
        rng = np.random.default_rng(size)
        large = self.businesses(LARGE)
        large *= DRAWS // len(large) + 1
        drawn = [rng.choice(rows, size, replace=False) for rows in large]
        truth = np.array([self.truth[rows].mean() for rows in large])
        return replace(self.compare(drawn, stars=stars), truth=truth)

    def poor(self, mean_stars: float, size: int = 40, count: int = 100) -> Comparison:
        """Businesses made by drawing a fold's reviews with more weight on the low-starred."""
        rng = np.random.default_rng(size)
        groups: list[Ints] = []
        for fold in range(FOLDS):
            rows = np.flatnonzero(self.rated & (self.panel.folds == fold))
            stars, kinds, counts = np.unique(
                self.panel.evidence.stars[rows], return_inverse=True, return_counts=True
            )
            tilts = np.exp(np.linspace(-3, 3, 121)[:, None] * stars)
            tilts /= (tilts @ counts)[:, None]
            best = np.abs(tilts @ (counts * stars) - mean_stars).argmin()
            groups += list(rng.choice(rows, (count // FOLDS, size), p=tilts[best, kinds]))
        return self.compare(groups)
