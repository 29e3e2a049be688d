"""Scored reviews with what is known about them: who wrote them, of what, and their sub-ratings."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from absa_tui.analysis.evidence import gather_evidence
from absa_tui.base.arrays import Flags, Floats, Indices
from absa_tui.base.errors import UserError
from absa_tui.pack import PREDICTOR, Pack
from absa_tui.ratings import Evidence, Tables
from absa_tui.ratings.arrays import BEST, WORST, Ints
from absa_tui.reviews import Categories, Reviews
from absa_tui.scoring.predicted import Predictor
from trainer.scored_reviews import Features, score_with_features

TRUTH_PREFIX = "true_"
FOLDS = 5


@dataclass(frozen=True)
class Panel:
    evidence: Evidence  # as the app would see it, but with no sub-ratings and of one source
    features: Features  # the predictor's input
    truth: Floats  # [reviews, rated attributes] the reviewer's own sub-rating, or NaN
    businesses: Ints
    reviewers: Ints  # negative where unknown
    folds: Ints  # the same for all reviews of a business
    lengths: Ints  # in characters
    sources: NDArray[np.str_]
    languages: NDArray[np.bytes_]

    def take(self, rows: Flags) -> "Panel":
        arrays: dict[str, Any] = {n: v[rows] for n, v in vars(self).items() if n != "evidence"}
        return Panel(self.evidence.take(rows), **arrays)

    def with_predicted(self, predicted: NDArray[np.float32]) -> "Panel":
        return replace(self, evidence=replace(self.evidence, predicted=predicted))

    @property
    def subrated(self) -> Flags:
        return np.asarray(np.isfinite(self.truth).any(axis=1))


def panel_of(reviews: Reviews, pack: Pack, sources: NDArray[np.str_], rows: Indices) -> Panel:
    """Those of `rows` that could be scored, with the ratings that the pack now predicts."""
    scores, features = score_with_features(reviews, pack, rows)
    tables = Tables.from_json(pack.tables, pack.attributes)
    evidence = gather_evidence(reviews, scores, pack.scheme, tables)
    truth = np.column_stack([sub_ratings(reviews, name) for name in pack.scheme.rated])
    hidden = np.full_like(evidence.sub_ratings, np.nan)
    panel = Panel(
        replace(evidence, sources=np.zeros_like(evidence.sources), sub_ratings=hidden),
        features,
        np.where(np.isnan(truth), evidence.sub_ratings, truth),
        reviews.business.codes,
        reviews.reviewers,
        business_hashes(reviews) % FOLDS,
        reviews.lengths,
        sources,
        scores.reviews.language,
    ).take(evidence.sentences > 0)
    if not len(panel.truth):
        raise UserError("None of these reviews has text in a language of the pack.")
    predictor = Predictor(pack.files.get(PREDICTOR), pack.attributes)
    return panel.with_predicted(predictor(panel.features.astype(np.float32), panel.languages))


def whole_panel(reviews: Reviews, pack: Pack) -> Panel:
    return panel_of(reviews, pack, names_of(reviews.source), np.arange(len(reviews)))


def names_of(column: Categories) -> NDArray[np.str_]:
    """Per review; empty where it has none."""
    return np.asarray(np.array([*column.labels, ""])[column.codes])


def business_hashes(reviews: Reviews) -> Ints:
    """Per review. From the name alone, so a business keeps its fold whatever else is loaded."""
    hashes = [zlib.crc32(name.encode()) for name in reviews.business.labels]
    return np.asarray(np.array(hashes, np.int64)[reviews.business.codes])


def joined(panels: Sequence[Panel]) -> Panel:
    """No two panels share a business or a reviewer."""

    def stacked(parts: Sequence[Any], skipped: str) -> dict[str, Any]:
        names = [name for name in vars(parts[0]) if name != skipped]
        return {name: np.concatenate([getattr(part, name) for part in parts]) for name in names}

    evidence = stacked([panel.evidence for panel in panels], "scheme")
    arrays = stacked(panels, "evidence")
    parts = np.repeat(np.arange(len(panels)), [len(panel.truth) for panel in panels])
    for name in ("businesses", "reviewers"):
        arrays[name] = np.where(arrays[name] >= 0, arrays[name] * len(panels) + parts, -1)
    return Panel(Evidence(panels[0].evidence.scheme, **evidence), **arrays)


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
