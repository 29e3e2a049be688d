"""The word counts by which the app tells whether a pack fits some reviews."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from absa_tui.base.arrays import Indices
from absa_tui.base.hashes import occurrences
from absa_tui.reviews import Reviews
from absa_tui.scoring.domain import CUE_UNIT, words_of

CUES = 3000
_PER_BUSINESS = 30  # reviews, so that no one business's words count as the domain's


def learn_cues(collections: Iterable[Reviews]) -> dict[str, float]:
    """From one domain's reviews. The more sites and countries, the fewer real ones are stopped."""
    return cues_of(text for reviews in collections for text in _sample(reviews))


def cues_of(texts: Iterable[str]) -> dict[str, float]:
    counts = Counter(word for text in texts for word in words_of(text))
    commonest, total = sorted(counts, key=lambda word: (-counts[word], word)), counts.total()
    return {word: round(counts[word] / total * CUE_UNIT) for word in commonest[:CUES]}


def _sample(reviews: Reviews) -> list[str]:
    """Those with a common English word."""
    return reviews.texts(of_each_business(reviews, reviews.search([" the ", " and "])))


def of_each_business(reviews: Reviews, rows: Indices) -> Indices:
    rows = rows[np.argsort(reviews.keys[rows])]
    earlier = occurrences(reviews.business.codes[rows].astype(np.uint64))[1]
    return rows[earlier < _PER_BUSINESS]
