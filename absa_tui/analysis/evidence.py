"""Average each review's sentence scores, which is what the ratings start from."""

import numpy as np

from absa_tui.ratings import Evidence
from absa_tui.reviews import Reviews
from absa_tui.scores import NOT_JUDGED, Scores

_BLOCK = 50_000  # reviews at a time, to bound the temporary arrays


def gather_evidence(reviews: Reviews, scores: Scores, attributes: tuple[str, ...]) -> Evidence:
    """One row per review. Those with no sentences were not scored, and must be left out."""
    shape = (len(reviews), len(attributes))
    counts = np.zeros(shape, np.int16)
    whole, expected = np.empty(shape, np.float32), np.empty(shape, np.float32)
    mentions = scores.mentions
    for start in range(0, len(reviews), _BLOCK):
        edges = mentions.firsts[start : start + _BLOCK + 1]
        rows, size = slice(start, start + _BLOCK), (len(edges) - 1) * len(attributes)
        own = slice(edges[0], edges[-1])
        judged = mentions.score[own] != NOT_JUDGED
        owners = np.repeat(np.arange(len(edges) - 1), np.diff(edges))
        cells = (owners * len(attributes) + mentions.attribute[own])[judged]
        number = np.bincount(cells, minlength=size)
        counts[rows].flat[:] = np.minimum(number, np.iinfo(np.int16).max)
        divisor = np.where(number > 0, number, np.nan)
        whole[rows].flat[:] = np.bincount(cells, mentions.score[own][judged], size) / divisor
        expected[rows].flat[:] = np.bincount(cells, mentions.expected[own][judged], size) / divisor
    return Evidence(
        attributes,
        reviews.keys,
        reviews.stars,
        reviews.tiers,
        scores.reviews.sentence_count,
        counts,
        whole,
        expected,
        np.ascontiguousarray(scores.reviews.predicted),
    )
