"""Choose the sentences that are most worth a label."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from absa_tui.base.arrays import Indices
from absa_tui.scoring.batching import in_batches
from absa_tui.scoring.outputs import Probabilities
from absa_tui.scoring.scorer import Scorer

Weights = NDArray[np.float64]


def uncertainty(chances: Probabilities) -> Weights:
    """Per sentence, the entropy of which attributes it has and how they are scored."""
    present, levels = chances.present.clip(1e-6, 1 - 1e-6), chances.levels.clip(1e-9)
    presence = present * np.log(present) + (1 - present) * np.log1p(-present)
    scores = present * (levels * np.log(levels)).sum(2)
    return np.asarray(-(presence + scores).sum(1), np.float64)


def worth(scorer: Scorer, sentences: Sequence[str], threads: int | None = None) -> Weights:
    """High for hard sentences, rare attributes and complaints; lower for long ones, which cost."""

    def work(rows: Indices) -> tuple[Weights, NDArray[np.float32], NDArray[np.float32]]:
        chances = scorer.read([sentences[row] for row in rows.tolist()], split=False).chances
        negative = (chances.present * chances.levels[..., 1:3].sum(2)).max(1)
        return uncertainty(chances), chances.present, negative

    lengths = np.array([len(sentence) for sentence in sentences], np.int32)
    parts = [part for _, part in in_batches(work, np.arange(len(lengths)), lengths, threads)]
    unsure, present, negative = map(np.concatenate, zip(*parts, strict=True))
    rarity = (present / np.sqrt(present.mean(0) * present.shape[1])).max(1)
    return np.asarray(unsure**1.5 * (0.5 + rarity + 0.3 * negative) / (lengths + 25) ** 0.8)


def draw(weights: Weights, count: int, seed: int) -> Indices:
    """A weighted sample without repeats; a longer one from the same seed starts the same way."""
    return np.argsort(np.random.default_rng(seed).exponential(size=len(weights)) / weights)[:count]
