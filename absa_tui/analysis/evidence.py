"""Average each review's sentence scores, which is what the ratings start from."""

import numpy as np

from absa_tui.ratings import Evidence
from absa_tui.reviews import Reviews
from absa_tui.scores import NOT_JUDGED, SCALE, Scores

_BLOCK = 50_000  # reviews at a time, to bound the temporary arrays


def gather_evidence(reviews: Reviews, scores: Scores, attributes: tuple[str, ...]) -> Evidence:
    """One row per review. Those with no sentences were not scored, and must be left out."""
    shape = (len(reviews), len(attributes))
    counts = np.zeros(shape, np.int16)
    whole, expected = np.empty(shape, np.float32), np.empty(shape, np.float32)
    first_mentions = scores.firsts[1][scores.firsts[0]]
    for start in range(0, len(reviews), _BLOCK):
        edges = first_mentions[start : start + _BLOCK + 1]
        rows, size = slice(start, start + _BLOCK), (len(edges) - 1) * len(attributes)
        mentions = scores.mentions[edges[0] : edges[-1]]
        judged = mentions["score"] != NOT_JUDGED
        owners = np.repeat(np.arange(len(edges) - 1), np.diff(edges))
        cells = (owners * len(attributes) + mentions["attribute"])[judged]
        number = np.bincount(cells, minlength=size)
        counts[rows].flat[:] = np.minimum(number, np.iinfo(np.int16).max)
        divisor = np.where(number > 0, number, np.nan)
        whole[rows].flat[:] = np.bincount(cells, mentions["score"][judged], size) / divisor
        expected[rows].flat[:] = (
            np.bincount(cells, mentions["expected"][judged], size) / divisor / SCALE
        )
    lengths = np.ascontiguousarray(scores.reviews["children"])
    return Evidence(
        attributes,
        reviews.keys,
        reviews.stars,
        reviews.tiers,
        lengths,
        counts,
        whole,
        expected,
        scores.predicted,
    )
