"""Run a format 1 pack's ONNX models over sentences, in batches of one length."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from absa_tui.base.arrays import Floats, Indices, bounds
from absa_tui.pack import ATTRIBUTE, ENCODER, SENTIMENT, Pack
from absa_tui.scoring.models import SMALLEST_BATCH, batches_by_length, open_session
from absa_tui.scoring.outputs import LEVELS


@dataclass(frozen=True)
class Logits:
    presence: Floats  # [sentences, attributes]
    dominance: Floats  # [sentences, attributes]
    levels: Floats  # [sentences, attributes, LEVELS]
    vectors: Floats  # [sentences, width]
    spans: Floats  # [words, 2]: target, opinion
    attention: Floats  # [words, attributes], log weights within the sentence


class SentenceModels:
    """Safe to call from several threads at once."""

    def __init__(self, pack: Pack) -> None:
        self._encoder, self._attribute, self._sentiment = (
            open_session(pack.files[name]) for name in (ENCODER, ATTRIBUTE, SENTIMENT)
        )
        _, self._attributes, self._width = self._encoder.get_outputs()[0].shape

    def run(self, pieces: NDArray[np.int32], lengths: Indices) -> Logits:
        """`pieces` holds the words of all sentences in order; no sentence is empty."""
        count, attributes = len(lengths), self._attributes
        shapes = [(count, attributes), (count, attributes), (count, attributes, LEVELS)]
        shapes += [(count, self._width), (len(pieces), 2), (len(pieces), attributes)]
        logits = Logits(*(np.empty(shape, np.float32) for shape in shapes))
        firsts = bounds(lengths)
        for batch in batches_by_length(np.arange(count), lengths):
            rows = np.resize(batch, max(len(batch), SMALLEST_BATCH))
            words = firsts[rows] + np.arange(lengths[rows[0]])[:, None]
            features, logits.vectors[rows], logits.spans[words], logits.attention[words] = (
                self._encoder.run(None, {"pieces": pieces[words]})
            )
            feed = {"features": features}
            logits.presence[rows], logits.dominance[rows] = self._attribute.run(None, feed)
            logits.levels[rows] = self._sentiment.run(None, feed)[0]
        return logits
