"""What the ratings are computed from: one row per scored review."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from absa_tui.pack import OVERALL as OVERALL
from absa_tui.pack import Scheme

UNKNOWN_TIER, LOW_TIER, HIGH_TIER = range(3)

RowChoice = NDArray[np.integer[Any]] | NDArray[np.bool_]


@dataclass(frozen=True)
class Evidence:
    scheme: Scheme
    keys: NDArray[np.uint64]  # a hash of the text, the same in any file and row order
    stars: NDArray[np.float32]  # 1 to 5; NaN where the review has none
    tiers: NDArray[np.int8]
    sources: NDArray[np.int8]  # from 0
    sentences: NDArray[np.int32]  # the review's length
    counts: NDArray[np.int16]  # [reviews, attributes] judged mentions
    scores: NDArray[np.float32]  # [reviews, attributes] their mean whole score; NaN for none
    expected: NDArray[np.float32]  # [reviews, attributes] their mean continuous score; NaN for none
    predicted: NDArray[np.float32]  # [reviews, attributes] the rating read from the text alone
    sub_ratings: NDArray[np.float32]  # [reviews, rated attributes] the reviewer's own; NaN for none

    def __len__(self) -> int:
        return len(self.keys)

    def take(self, rows: RowChoice) -> "Evidence":
        arrays = {name: values[rows] for name, values in vars(self).items() if name != "scheme"}
        return Evidence(self.scheme, **arrays)

    def without_stars(self) -> "Evidence":
        return replace(self, stars=np.full_like(self.stars, np.nan))

    @property
    def rated_scores(self) -> NDArray[np.float32]:
        return self.scores[:, self.scheme.rated_columns]

    @property
    def said(self) -> NDArray[np.bool_]:
        """[reviews, rated attributes] whether the text judges it."""
        return self.counts[:, self.scheme.rated_columns] > 0

    @property
    def stars_or_predicted(self) -> NDArray[np.float32]:
        return np.where(np.isnan(self.stars), self.predicted[:, self.scheme.overall], self.stars)
