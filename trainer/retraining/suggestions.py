"""Pick sentences to label: those the pack is unsure of, and unlike each other."""

from collections.abc import Sequence

import numpy as np
from scipy.special import entr

from absa_tui.answers.table import Row, Table
from absa_tui.base.arrays import Floats
from absa_tui.scoring.scorer import Scorer
from trainer.distillation.corpus import draw

POOL = 50_000  # sentences
_SHORTLIST = 4  # times as many as are wanted
_GREED = 3  # the power of a sentence's doubt that it is drawn by
_AT_ONCE = 2000


def pick(scorer: Scorer, pool: Sequence[str], count: int, seed: int) -> list[str]:
    """k-means++ seeding among a shortlist of the doubtful: a pick's chance is its novelty."""
    parts = (pool[start : start + _AT_ONCE] for start in range(0, len(pool), _AT_ONCE))
    doubts = np.concatenate([_doubt(scorer, part) for part in parts])
    rows = draw(doubts**_GREED, seed)[: _SHORTLIST * count]
    vectors = scorer.read([pool[row] for row in rows.tolist()], split=False).vectors
    vectors = vectors - vectors.mean(0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9
    random, novelty = np.random.default_rng(seed), np.ones(len(rows))
    picked = []
    for _ in range(min(count, len(rows))):
        index = random.choice(len(rows), p=novelty / novelty.sum())
        picked.append(pool[rows[index]])
        novelty = np.minimum(novelty, np.maximum(1 - vectors @ vectors[index], 1e-6))
        novelty[index] = 0
    return picked


def _doubt(scorer: Scorer, texts: Sequence[str]) -> Floats:
    """The entropy of each sentence's attributes and their scores."""
    chances = scorer.read(texts, split=False).chances
    present = chances.present.astype(float)
    entropy = entr(present) + entr(1 - present) + present * entr(chances.levels).sum(2)
    return np.asarray(entropy.sum(1) + 1e-6)


def guesses(scorer: Scorer, texts: Sequence[str]) -> Table:
    """The pack's answers, as a labels table."""
    names = scorer.pack.attributes
    rows: list[Row] = []
    for text, sentence in zip(texts, scorer.score_sentences(texts), strict=True):
        rows += [
            {"text": text, "attribute": names[mention.attribute], "score": mention.score}
            for mention in sentence.mentions
        ]
        if not sentence.mentions:
            rows.append({"text": text, "attribute": None, "score": None})
    return Table(("text", "attribute", "score"), rows)
