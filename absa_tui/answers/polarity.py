"""Which scores complain, and which praise."""

import numpy as np
from numpy.typing import NDArray

from absa_tui.base.arrays import Flags
from absa_tui.scores import NEUTRAL_SCORE, NOT_JUDGED

COMPLAINT_SCORES, PRAISE_SCORES = (1, 2), (4, 5)


def is_complaint(scores: NDArray[np.uint8]) -> Flags:
    return (scores > NOT_JUDGED) & (scores < NEUTRAL_SCORE)


def is_praise(scores: NDArray[np.uint8]) -> Flags:
    return scores > NEUTRAL_SCORE
