"""What the ratings are computed from: one row per scored review."""

from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import NDArray

from absa_tui.pack import OVERALL as OVERALL

UNKNOWN_TIER, LOW_TIER, HIGH_TIER = range(3)


@dataclass(frozen=True)
class Evidence:
    """Columns follow `attributes`, whose last is always `OVERALL`; it gets no rating."""

    attributes: tuple[str, ...]
    keys: NDArray[np.uint64]  # a hash of the text, the same in any file and row order
    stars: NDArray[np.float32]  # 1 to 5; NaN where the review has none
    tiers: NDArray[np.int8]
    sentences: NDArray[np.int32]  # the review's length
    counts: NDArray[np.int16]  # [reviews, attributes] judged mentions
    scores: NDArray[np.float32]  # [reviews, attributes] their mean whole score; NaN for none
    expected: NDArray[np.float32]  # [reviews, attributes] their mean continuous score; NaN for none
    predicted: NDArray[np.float32]  # [reviews, attributes] the rating read from the text alone

    def __len__(self) -> int:
        return len(self.keys)

    def take(self, rows: NDArray[np.int64] | NDArray[np.bool_]) -> "Evidence":
        return Evidence(self.attributes, *(getattr(self, f.name)[rows] for f in fields(self)[1:]))
