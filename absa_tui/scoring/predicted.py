"""Ratings from text alone: a small network over a review's pooled sentence outputs."""

import io
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from absa_tui.base.arrays import Floats, Indices, bounds
from absa_tui.pack import OVERALL
from absa_tui.scoring.outputs import Probabilities

RATINGS = np.arange(1, 6, dtype=np.float32)
_STATES = len(RATINGS) + 1  # the levels, after "not judged"
_TAIL = 2 * _STATES + 1  # the features after those that come per attribute


def pool(vectors: Floats, chances: Probabilities, counts: Indices) -> Floats:
    """One row per review, from its `counts` sentences (at least one).

    The mean and the first of its sentence vectors; the mean and the maximum probability of each
    attribute at each level; those of its first and last sentence, over attributes; log length.
    """
    edges = bounds(counts)
    first, last, sizes = edges[:-1], edges[1:] - 1, counts[:, None].astype(np.float32)
    states = chances.present[..., None] * chances.levels
    flat = states.reshape(len(states), states.shape[1] * states.shape[2])
    parts: list[NDArray[Any]] = [np.add.reduceat(vectors, first) / sizes, vectors[first]]
    parts += [np.add.reduceat(flat, first) / sizes, np.maximum.reduceat(flat, first)]
    parts += [states[first].sum(1), states[last].sum(1), np.log(sizes)]
    return np.concatenate(parts, 1)


def _by_attribute(features: Floats, attributes: int) -> tuple[Floats, Floats, Floats]:
    """The columns before, [rows, mean or maximum, attributes, states], and the columns after."""
    before, middle, after = np.split(features, [-_TAIL - 2 * attributes * _STATES, -_TAIL], 1)
    return before, middle.reshape(len(features), 2, attributes, _STATES), after


class Predictor:
    """`stored` is the pack's predictor.npz, or None for a pack that has none.

    An attribute that the network did not learn is rated by its own sentences, drawn towards the
    overall rating. So a predictor still serves a pack whose attributes have changed.
    """

    def __init__(self, stored: bytes | None, attributes: tuple[str, ...]) -> None:
        self._attributes = attributes
        self._arrays = arrays = dict(np.load(io.BytesIO(stored))) if stored else {}
        self._learned: list[int] = []
        if arrays:
            kept = np.isin(arrays["learned"], attributes)
            self._learned = [attributes.index(name) for name in arrays["learned"][kept]]
            arrays["output"], arrays["output_bias"] = (
                arrays["output"][kept],
                arrays["output_bias"][kept],
            )
            before, middle, after = _by_attribute(arrays["hidden"], len(arrays["attributes"]))
            same = (arrays["attributes"][:, None] == np.array(attributes)).astype(np.float32)
            middle = np.einsum("hmas,ab->hmbs", middle, same).reshape(len(middle), -1)
            arrays["hidden"] = np.concatenate([before, middle, after], 1)

    def __call__(self, features: Floats, languages: ArrayLike = b"") -> Floats:
        """[reviews, attributes], from 1 to 5. The overall rating allows for the `languages`."""
        means = _by_attribute(features, len(self._attributes))[1][:, 0, :, 1:]
        judged = means * np.exp(features[:, -1])[:, None, None]
        weights, totals = judged.sum(2), (judged * RATINGS).sum(2)
        if self._learned:
            learned = self._network(features)
        else:
            learned = (totals.sum(1, keepdims=True) + 0.3) / (weights.sum(1, keepdims=True) + 0.1)
        ratings: Floats = (totals + learned[:, -1:]) / (weights + 1)
        if self._learned:
            ratings[:, self._learned] = learned
        offsets = (self._arrays.get(name, ()) for name in ("languages", "language_offsets"))
        for code, offset in zip(*offsets, strict=True):
            ratings[:, self._attributes.index(OVERALL)] += offset * np.equal(languages, code)
        return ratings.clip(1, 5)

    def _network(self, features: Floats) -> Floats:
        # einsum, unlike BLAS, gives a row the same bits whatever rows are beside it.
        arrays = self._arrays
        hidden = np.einsum("rf,hf->rh", features, arrays["hidden"]) + arrays["hidden_bias"]
        logits = np.einsum("rh,alh->ral", np.maximum(hidden, 0), arrays["output"])
        logits += arrays["output_bias"]
        chances = np.exp(logits - logits.max(2, keepdims=True))
        expected: Floats = (chances * RATINGS).sum(2) / chances.sum(2)
        return expected
