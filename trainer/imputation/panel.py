"""Scored reviews with what is known about them: who wrote them, of what, and their sub-ratings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from absa_tui.base.errors import UserError
from absa_tui.pack import PREDICTOR, Pack
from absa_tui.ratings import Evidence
from absa_tui.ratings.arrays import BEST, WORST, Flags, Floats, Ints
from absa_tui.reviews import Reviews
from absa_tui.scoring.predicted import Predictor
from trainer.scored_reviews import score_for_training

TRUTH_PREFIX = "true_"
FOLDS = 5


@dataclass(frozen=True)
class Panel:
    evidence: Evidence
    features: NDArray[np.float32]  # the predictor's input
    truth: Floats  # [reviews, rated attributes] the reviewer's own sub-rating, or NaN
    businesses: Ints
    reviewers: Ints  # negative where unknown
    folds: Ints  # the same for all reviews of a business
    lengths: Ints  # in characters
    sites: Ints  # into `site_names`; negative where unknown
    site_names: tuple[str, ...] = ()

    def take(self, rows: Flags) -> "Panel":
        arrays: dict[str, Any] = {
            n: v[rows] for n, v in vars(self).items() if isinstance(v, np.ndarray)
        }
        return replace(self, evidence=self.evidence.take(rows), **arrays)

    def with_predicted(self, predicted: NDArray[np.float32]) -> "Panel":
        return replace(self, evidence=replace(self.evidence, predicted=predicted))


def load_panel(paths: Sequence[Path], pack: Pack, site_column: str | None = None) -> Panel:
    """The reviews that could be scored, with the ratings that the pack now predicts for them."""
    reviews, evidence, features = score_for_training(paths, pack)
    truth = np.column_stack([sub_ratings(reviews, name) for name in pack.attributes[:-1]])
    businesses = reviews.business.codes
    sites = reviews.column(site_column) if site_column else None
    panel = Panel(
        evidence,
        features.astype(np.float32),
        truth,
        businesses,
        reviews.reviewers,
        business_folds(businesses, truth),
        reviews.lengths,
        sites.codes if sites else np.full(len(truth), -1),
        tuple(sites.labels) if sites else (),
    ).take(evidence.sentences > 0)
    if not len(panel.truth):
        raise UserError("None of these reviews has English text to learn from.")
    predictor = Predictor(pack.files.get(PREDICTOR), pack.attributes)
    return panel.with_predicted(predictor(panel.features))


def business_folds(businesses: Ints, truth: Floats) -> Ints:
    """Businesses are dealt out in turn, those with most sub-ratings first."""
    _, codes = np.unique(businesses, return_inverse=True)
    ratings = np.bincount(codes, weights=(~np.isnan(truth)).sum(axis=1))
    return (np.argsort(np.argsort(-ratings, kind="stable")) % FOLDS)[codes]


def sub_ratings(reviews: Reviews, attribute: str) -> Floats:
    name = TRUTH_PREFIX + attribute
    if name.lower() not in map(str.lower, reviews.column_names):
        return np.full(len(reviews), np.nan)
    column = reviews.column(name)
    return np.array([*(_rating(label, name) for label in column.labels), np.nan])[column.codes]


def _rating(cell: str, column: str) -> float:
    """Sites write a sub-rating that was not given as empty, N/A, 0 or -1."""
    try:
        value = float(cell.replace(",", "."))
    except ValueError:
        if not any(map(str.isdigit, cell)):
            return np.nan
        value = np.inf
    if value > BEST or 0 < value < WORST:
        raise UserError(f"Column {column} holds '{cell}'. Sub-ratings must be numbers from 1 to 5.")
    return value if value > 0 else np.nan
