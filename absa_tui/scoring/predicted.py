"""Ratings from text alone: a small network over a review's pooled sentence outputs."""

import io

import numpy as np

from absa_tui.scoring.decoding import Probabilities
from absa_tui.scoring.models import Floats
from absa_tui.scoring.words import Indices, bounds


def pool(vectors: Floats, chances: Probabilities, counts: Indices) -> Floats:
    """One row per review, from its `counts` sentences (at least one).

    The mean and the first of its sentence vectors; the mean and the maximum probability of each
    attribute at each level; those of its first and last sentence, over attributes; log length.
    """
    edges = bounds(counts)
    first, last, sizes = edges[:-1], edges[1:] - 1, counts[:, None].astype(np.float32)
    states = chances.present[..., None] * chances.levels
    flat = states.reshape(len(states), states.shape[1] * states.shape[2])
    parts = [np.add.reduceat(vectors, first) / sizes, vectors[first]]
    parts += [np.add.reduceat(flat, first) / sizes, np.maximum.reduceat(flat, first)]
    parts += [states[first].sum(1), states[last].sum(1), np.log(sizes)]
    return np.concatenate(parts, 1)


class Predictor:
    """`stored` is the pack's predictor.npz, or None for a pack that has none."""

    def __init__(self, stored: bytes | None, attributes: tuple[str, ...]) -> None:
        self._attributes = attributes
        self._arrays = dict(np.load(io.BytesIO(stored))) if stored else None

    def __call__(self, features: Floats) -> Floats:
        """[reviews, attributes], from 1 to 5."""
        if self._arrays is None:
            return self._from_sentences(features)
        # einsum, unlike BLAS, gives a row the same bits whatever rows are beside it.
        arrays = self._arrays
        hidden = np.einsum("rf,hf->rh", features, arrays["hidden"]) + arrays["hidden_bias"]
        output = np.einsum("rh,ah->ra", np.maximum(hidden, 0), arrays["output"])
        ratings: Floats = np.clip(output + arrays["output_bias"], 1, 5)
        return ratings

    def _from_sentences(self, features: Floats) -> Floats:
        """Each attribute's mean score, drawn towards the review's mean over all attributes."""
        size = len(self._attributes) * 6
        means = features[:, -13 - 2 * size : -13 - size] * np.exp(features[:, -1:])
        judged = means.reshape(-1, len(self._attributes), 6)[..., 1:]
        weights, totals = judged.sum(2), (judged * np.arange(1, 6, dtype=np.float32)).sum(2)
        general = (totals.sum(1, keepdims=True) + 0.3) / (weights.sum(1, keepdims=True) + 0.1)
        ratings: Floats = (totals + general) / (weights + 1)
        return ratings
