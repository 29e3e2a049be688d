"""Whole reviews scored for training, with the predictor's inputs kept."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from absa_tui.analysis.evidence import gather_evidence
from absa_tui.base.arrays import Indices
from absa_tui.pack import Pack
from absa_tui.ratings import Evidence
from absa_tui.reviews import Reviews, read_reviews
from absa_tui.scores import Scores, assemble
from absa_tui.scoring.batching import score_all
from absa_tui.scoring.cache import ScoreCache
from absa_tui.scoring.scorer import Scorer
from absa_tui.scoring.sides import Sides
from trainer.progress import console

Features = NDArray[np.float16]


def score_with_features(reviews: Reviews, pack: Pack) -> tuple[Scores, Features]:
    """Cached by model; `predicted` is that of whichever predictor the pack had then."""
    cache = ScoreCache(f"training-{pack.models_checksum[:16]}")
    scorer = Scorer(pack)

    def work(rows: Indices) -> Scores:
        reading = scorer.read(reviews.texts(rows), Sides.of(reviews, rows))
        own = np.zeros((len(rows), width), np.float16)
        own[reading.scores.reviews.is_scored] = reading.features
        return reading.scores.with_features(own)

    width = scorer.read([""]).features.shape[1]
    features = np.zeros((len(reviews), width), np.float16)
    parts = []
    for rows, part in score_all(work, reviews, np.arange(len(reviews)), cache):
        features[rows] = part.reviews.features
        parts.append((rows, part.with_features(None)))
    return assemble(parts, len(reviews), len(pack.attributes)), features


def score_for_training(paths: Sequence[Path], pack: Pack) -> tuple[Reviews, Evidence, Features]:
    """All three have a row per review; those with `evidence.sentences == 0` were not scored."""
    reviews = read_reviews(paths)
    console.print(f"Scoring {len(reviews):,} reviews")
    scores, features = score_with_features(reviews, pack)
    return reviews, gather_evidence(reviews, scores, pack.attributes), features
