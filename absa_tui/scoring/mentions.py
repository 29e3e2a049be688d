"""A sentence's attributes and their scores, which agree with the opinions under them."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from absa_tui.base.arrays import Floats, Indices
from absa_tui.pack import Manifest
from absa_tui.scores import NOT_JUDGED, Columns
from absa_tui.scoring.outputs import (
    LEVELS,
    Probabilities,
    WordOutputs,
    odds,
    sigmoid,
    softmax,
    sum_words,
)


def attribute_chances(
    words: WordOutputs, edges: Indices, manifest: Manifest
) -> tuple[Probabilities, Floats]:
    """For the sentences between `edges`; with each attribute's logit of being the dominant one."""
    presence_temperature, level_temperature = manifest.temperatures[:2]
    word_odds = odds(words.attributes)
    totals = np.add.reduceat(word_odds, edges[:-1])
    said = np.concatenate([words.dominance, words.attribute_levels], 1)
    heard = sum_words(np.einsum("wa,wl->wal", word_odds, said), edges)
    heard /= totals[..., None]
    present = sigmoid(np.log(totals) / presence_temperature)
    dominance = heard[..., 0] + np.log(np.maximum(present, 1e-9))
    return Probabilities(present, softmax(heard[..., 1:] / level_temperature)), dominance


def attributes_found(chances: Probabilities, manifest: Manifest) -> NDArray[np.bool_]:
    return np.asarray(chances.present >= [manifest.thresholds[a] for a in manifest.attributes])


def mentions_over(
    opinions: Mapping[str, NDArray[Any]],
    chances: Probabilities,
    dominance: Floats,
    manifest: Manifest,
) -> tuple[Columns, Columns]:
    """The mentions, the dominant one first, and the opinions in the order of their mentions.

    A mention's score is its likeliest from the lowest to the highest of its opinions' scores.
    """
    under = opinions["sentence"], opinions["attribute"]
    found = attributes_found(chances, manifest)
    found[under] = True
    lowest, highest = np.full(found.shape, LEVELS), np.full(found.shape, NOT_JUDGED)
    np.minimum.at(lowest, under, opinions["score"])
    np.maximum.at(highest, under, opinions["score"])

    sentences, attributes = np.nonzero(found)
    order = np.lexsort((-dominance[found], sentences))
    cells = sentences, attributes = sentences[order], attributes[order]
    levels, each = chances.levels[cells], np.arange(LEVELS)
    ruled_out = (each < lowest[cells][:, None]) | (each > highest[cells][:, None])
    scores = (levels - ruled_out).argmax(1)
    mentions = {
        "sentence": sentences,
        "attribute": attributes,
        "score": scores,
        "expected": (levels * each).sum(1) / levels[:, 1:].sum(1),
        "confidence": chances.present[cells] * levels[np.arange(len(scores)), scores],
    }
    ranks = np.zeros(found.shape, np.int64)
    ranks[cells] = np.arange(len(scores))
    order = np.lexsort((-opinions["confidence"], ranks[under]))
    return mentions, {name: column[order] for name, column in opinions.items()}
