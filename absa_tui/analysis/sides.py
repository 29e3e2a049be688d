"""Some sites ask what a guest liked and disliked. The side then judges a bare "Breakfast"."""

from dataclasses import replace

import numpy as np

from absa_tui.base.arrays import Indices, sum_runs
from absa_tui.reviews import Reviews
from absa_tui.scores import NOT_JUDGED, OPINION, SCALE, Scores

LIKED_SCORE, DISLIKED_SCORE = 4, 2


def judge_by_side(scores: Scores, reviews: Reviews, rows: Indices) -> Scores:
    """A mention keeps its own score if that suits its side, or rests on an opinion word."""
    if not (reviews.liked[rows].any() or reviews.disliked[rows].any()):
        return scores
    mentions = scores.mentions.copy()
    starts = scores.sentences["start"][scores.mention_sentences]
    worded = sum_runs(scores.spans["role"] == OPINION, scores.firsts[2].astype(np.int64)) > 0
    said = scores.mentions["score"]
    for places, score, suits in (
        (reviews.liked, LIKED_SCORE, said > 3),
        (reviews.disliked, DISLIKED_SCORE, said < 3),
    ):
        first, last = places[rows[scores.mention_reviews]].T
        changed = (first <= starts) & (starts < last) & ((said == NOT_JUDGED) | ~(suits | worded))
        mentions["score"][changed], mentions["expected"][changed] = score, score * SCALE
    return replace(scores, mentions=mentions)
