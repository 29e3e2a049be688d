"""Some sites ask what a guest liked and disliked. Where each answer lies is an input of scoring."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from absa_tui.base.arrays import Indices
from absa_tui.base.hashes import mix
from absa_tui.reviews import Reviews

DISLIKED, NO_SIDE, LIKED = -1, 0, 1


@dataclass(frozen=True)
class Sides:
    """Each is [texts, 2]: a start and an end in the text, or (0, 0) for none."""

    liked: NDArray[np.int32]
    disliked: NDArray[np.int32]

    @classmethod
    def of(cls, reviews: Reviews, rows: Indices) -> "Sides":
        return cls(reviews.liked[rows], reviews.disliked[rows])

    @classmethod
    def none(cls, texts: int) -> "Sides":
        return cls(*np.zeros((2, texts, 2), np.int32))

    def at(self, texts: Indices, offsets: Indices) -> NDArray[np.int8]:
        """`LIKED`, `DISLIKED` or `NO_SIDE`, for each offset into its text."""
        found = np.full(len(texts), NO_SIDE, np.int8)
        for side, places in ((LIKED, self.liked), (DISLIKED, self.disliked)):
            start, end = places[texts].T
            found[(start <= offsets) & (offsets < end)] = side
        return found


def scoring_keys(reviews: Reviews, rows: Indices) -> NDArray[np.uint64]:
    """A hash of all that a review's scores depend on: its text and its sides."""
    return mix(reviews.keys[rows], *reviews.liked[rows].T, *reviews.disliked[rows].T)
