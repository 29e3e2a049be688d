"""Whole reviews scored for training, with the predictor's inputs kept."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from absa_tui.analysis.evidence import gather_evidence
from absa_tui.ratings import Evidence
from absa_tui.reviews import Reviews, read_reviews
from absa_tui.scoring.batching import in_batches
from absa_tui.scoring.cache import VERSION
from absa_tui.scoring.pack import Pack
from absa_tui.scoring.scorer import Scorer
from absa_tui.scoring.scores import Scores, assemble
from absa_tui.scoring.words import Indices
from absa_tui.storage import cache_folder, make_private, replacing
from trainer.progress import console

Features = NDArray[np.float16]


def score_with_features(reviews: Reviews, pack: Pack) -> tuple[Scores, Features]:
    """Kept in the score cache, by model; `predicted` is that of the pack's predictor then."""
    digest = hashlib.sha256(reviews.keys.tobytes()).hexdigest()[:16]
    folder = cache_folder() / "scores" / f"training-{VERSION}-{pack.models_checksum[:16]}"
    path = make_private(folder) / f"{digest}.npz"
    if path.exists():
        with np.load(path) as stored:
            *levels, features = stored.values()
        return Scores(*levels), features

    console.print(f"Scoring {len(reviews):,} reviews")
    scorer = Scorer(pack)

    def work(rows: Indices) -> tuple[Scores, Features]:
        reading = scorer.read(reviews.texts(rows))
        pooled = np.zeros((len(rows), reading.features.shape[1]), np.float16)
        pooled[reading.scores.reviews["children"] > 0] = reading.features
        return reading.scores, pooled

    parts = list(in_batches(work, np.arange(len(reviews)), reviews.lengths))
    scores = assemble([(rows, s) for rows, (s, _) in parts], len(reviews), len(pack.attributes))
    features = np.concatenate([pooled for _, (_, pooled) in parts])
    with replacing(path) as partial, partial.open("wb") as file:
        np.savez(file, *scores.levels, features)
    return scores, features


def score_for_training(paths: Sequence[Path], pack: Pack) -> tuple[Reviews, Evidence, Features]:
    """All three have a row per review; those with `evidence.sentences == 0` were not scored."""
    reviews = read_reviews(paths)
    scores, features = score_with_features(reviews, pack)
    return reviews, gather_evidence(reviews, scores, pack.attributes), features
