"""Whole reviews scored for training, with the predictor's inputs kept."""

import numpy as np
from numpy.typing import NDArray

from absa_tui.base.arrays import Indices
from absa_tui.pack import Pack
from absa_tui.reviews import Reviews
from absa_tui.scores import Scores, assemble
from absa_tui.scoring.batching import score_all
from absa_tui.scoring.cache import ScoreCache
from absa_tui.scoring.scorer import Scorer
from absa_tui.scoring.sides import Sides
from trainer.progress import console

Features = NDArray[np.float16]


def score_with_features(reviews: Reviews, pack: Pack, wanted: Indices) -> tuple[Scores, Features]:
    """Both have a row for each review, though only those wanted are read.

    They are cached by model, so `predicted` is that of whichever predictor the pack had then.
    """
    console.print(f"Scoring {len(wanted):,} reviews")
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
    for rows, part in score_all(work, reviews, wanted, cache):
        features[rows] = part.reviews.features
        parts.append((rows, part.with_features(None)))
    return assemble(parts, len(reviews), len(pack.attributes)), features
