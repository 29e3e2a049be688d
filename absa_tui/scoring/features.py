"""What the encoder is given of each word: its pieces, how it was typed, and where it stands."""

import numpy as np
from numpy.typing import NDArray

from absa_tui.base.arrays import Indices, bounds
from absa_tui.scoring.sides import DISLIKED, LIKED
from absa_tui.scoring.vocabulary import PIECES, SHAPES

MARKS = SHAPES + 2 * (LIKED - DISLIKED + 1)
FEATURES = PIECES + 2


def word_features(
    pieces: NDArray[np.int32], shapes: NDArray[np.int32], lengths: Indices, sides: NDArray[np.int8]
) -> NDArray[np.int32]:
    """[words, FEATURES], for sentences of `lengths` words on `sides`. The last two are marks."""
    places = np.repeat(SHAPES + 2 * (sides - DISLIKED), lengths)
    places[bounds(lengths)[:-1]] += 1  # the word opens a sentence
    return np.column_stack([pieces, shapes, places]).astype(np.int32)
