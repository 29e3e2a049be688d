"""Run a pack's ONNX models over sentences, in batches of one length so that nothing is padded."""

import os
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from absa_tui.base.arrays import Indices, bounds
from absa_tui.pack import ATTRIBUTE, ENCODER, SENTIMENT, Pack

Floats = NDArray[np.float32]

BATCH_WORDS = 768  # small enough for the processor's cache
# One row would take other arithmetic routes in onnxruntime, and round differently.
SMALLEST_BATCH = 2


@dataclass(frozen=True)
class Logits:
    presence: Floats  # [sentences, attributes]
    dominance: Floats  # [sentences, attributes]
    levels: Floats  # [sentences, attributes, 6]: not judged, then 1 to 5
    vectors: Floats  # [sentences, width]
    spans: Floats  # [words, 2]: target, opinion
    attention: Floats  # [words, attributes], log weights within the sentence


def _session(model: bytes) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read once, at the first import
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # the scorer runs whole batches side by side instead
    options.enable_mem_pattern = False  # it would keep a plan for each shape
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])


def batches_by_length(rows: Indices, lengths: Indices, most: int | None = None) -> list[Indices]:
    """Batches whose sentences have exactly one length: `most` rows, or about `BATCH_WORDS`."""
    rows = rows[np.argsort(lengths[rows], kind="stable")]
    batches: list[Indices] = []
    for group in np.split(rows, np.flatnonzero(np.diff(lengths[rows])) + 1) if len(rows) else []:
        size = most or max(BATCH_WORDS // int(lengths[group[0]]), 1)
        batches += np.array_split(group, -(-len(group) // size))
    return batches


class Models:
    """Safe to call from several threads at once."""

    def __init__(self, pack: Pack) -> None:
        self._encoder, self._attribute, self._sentiment = (
            _session(pack.files[name]) for name in (ENCODER, ATTRIBUTE, SENTIMENT)
        )
        _, self._attributes, self.width = self._encoder.get_outputs()[0].shape

    def run(self, pieces: NDArray[np.int32], lengths: Indices) -> Logits:
        """`pieces` holds the words of all sentences in order; no sentence is empty."""
        count, attributes = len(lengths), self._attributes
        shapes = [(count, attributes), (count, attributes), (count, attributes, 6)]
        shapes += [(count, self.width), (len(pieces), 2), (len(pieces), attributes)]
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
