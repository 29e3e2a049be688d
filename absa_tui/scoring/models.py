"""Run a pack's ONNX models over passages, in batches of one length."""

import os
from typing import Any

import numpy as np
from numpy.typing import NDArray

from absa_tui.base.arrays import Floats, Indices, bounds
from absa_tui.pack import ENCODER, HEADS, Pack
from absa_tui.scoring.outputs import LinkWeights, WordOutputs
from absa_tui.scoring.passages import Passages

BATCH_WORDS = 1536  # small enough for the processor's cache
# One row would take other arithmetic routes in onnxruntime, and round differently.
SMALLEST_BATCH = 2


def open_session(model: bytes) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read once, at the first import
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # the scorer runs whole batches side by side instead
    options.enable_mem_pattern = False  # it would keep a plan for each shape
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])


def batches_by_length(
    rows: Indices, lengths: Indices, most: int | None = None, words: int = BATCH_WORDS
) -> list[Indices]:
    """Batches whose rows have exactly one length: `most` rows, or about so many `words`."""
    rows = rows[np.argsort(lengths[rows], kind="stable")]
    batches: list[Indices] = []
    for group in np.split(rows, np.flatnonzero(np.diff(lengths[rows])) + 1) if len(rows) else []:
        size = most or max(words // int(lengths[group[0]]), 1)
        batches += np.array_split(group, -(-len(group) // size))
    return batches


class Models:
    """Safe to call from several threads at once."""

    def __init__(self, pack: Pack) -> None:
        self._encoder, self._heads = (open_session(pack.files[name]) for name in (ENCODER, HEADS))
        self._handed_on = [one.name for one in self._heads.get_inputs()]  # by the encoder
        self._width = self._heads.get_inputs()[0].shape[1]
        self._sizes = {output.name: output.shape[-1] for output in self._heads.get_outputs()}
        nothing = {n: np.zeros((SMALLEST_BATCH, self._width), np.float32) for n in self._handed_on}
        self.links = LinkWeights(*self._heads.run(LinkWeights._fields, nothing))

    def run(self, features: NDArray[np.int32], passages: Passages) -> tuple[WordOutputs, Floats]:
        """The outputs for each word, and the mean word vector of each sentence."""
        names = WordOutputs._fields
        outputs = [np.empty((len(features), self._sizes[name]), np.float32) for name in names]
        means = np.empty((len(passages.sentence_lengths), self._width), np.float32)
        for batch in batches_by_length(np.arange(len(passages)), passages.padded_lengths):
            rows = np.resize(batch, max(len(batch), SMALLEST_BATCH))
            encoded = self._encode(*passages.padded(features, rows))
            words, sentences = passages.words_of(rows), passages.sentences_of(rows)
            for output, part in zip(outputs, self._heads.run(names, encoded), strict=True):
                output[words] = part
            lengths = passages.sentence_lengths[sentences]
            totals = np.add.reduceat(encoded["vectors"], bounds(lengths)[:-1])
            means[sentences] = totals / lengths[:, None].astype(np.float32)
        return WordOutputs(*outputs), means

    def _encode(self, batch: NDArray[np.int32], is_word: NDArray[np.bool_]) -> dict[str, Floats]:
        """The encoder has words, not passages, as its first axis."""
        features = {"features": np.ascontiguousarray(batch.swapaxes(0, 1))}
        named = zip(self._handed_on, self._encoder.run(self._handed_on, features), strict=True)
        return {name: states.swapaxes(0, 1)[is_word] for name, states in named}
