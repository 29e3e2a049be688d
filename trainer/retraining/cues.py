"""The words that name a new attribute, found from its examples and widened by their embeddings.

Examples of one attribute come with no counter-examples, and a network would learn their style.
Knowing these words lets us make both: the same sentences with other words in their place.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from absa_tui.scoring.vocabulary import Vocabulary
from absa_tui.scoring.words import find_words

Floats = NDArray[np.float32]

_TARGET = 0.3  # a word names something if the pack marks it as a target this often
_RICHER = 4  # how much commoner a cue is in the examples than elsewhere
_SEED_VOTES = 3
_ALIKE_IF_SEEN, _ALIKE = 0.1, 0.25  # likeness to the other cues: of a word in the examples, of any
_UNLIKE = 0.06
_ROUNDS = 3
_RIDGE = 1.0
_MOST_NAMES = 1500
_VOCABULARY_AT_ONCE = 4000
_FOILS = 1500


@dataclass(frozen=True)
class Cues:
    words: dict[str, float]  # each with how often to use it
    foils: list[str]  # words that name other things


def find_cues(
    vocabulary: Vocabulary,
    embeddings: Floats,
    texts: Sequence[str],
    target_chances: NDArray[np.float16],
    examples: int,
) -> Cues:
    """The first `examples` texts have the attribute, and few of the rest. Chances are per word."""
    words = find_words(texts)
    encoded = vocabulary.encode(words)
    lowered = np.array([spelling.lower() for spelling in encoded.spellings])
    names, first, kinds = np.unique(lowered, return_index=True, return_inverse=True)
    uses = np.bincount(kinds)
    is_name = (np.bincount(kinds, target_chances) >= _TARGET * uses) & np.char.isalpha(names)
    is_name[np.argsort(-uses * is_name, kind="stable")[_MOST_NAMES:]] = False
    sentences = np.repeat(np.arange(len(texts)), words.counts)[is_name[kinds]]
    holds = np.zeros((len(texts), is_name.sum()), bool)
    holds[sentences, (np.cumsum(is_name) - 1)[kinds[is_name[kinds]]]] = True
    names, vectors = names[is_name], _unit(embeddings[encoded.pieces[first[is_name]]].sum(1))
    if not len(names):
        return Cues({}, [])

    inside, outside = holds[:examples].sum(0), holds[examples:].sum(0)
    richness = inside / examples / ((outside + 1) / (len(texts) - examples + 1))
    plausible = richness > _RICHER
    offered = holds[:examples] * (plausible * inside * np.log1p(richness))
    votes = np.bincount(offered.argmax(1)[offered.any(1)], minlength=len(names))
    seeds = votes >= _SEED_VOTES

    # Kernel ridge regression; each word is judged by the others alone (leave-one-out).
    inverse = np.linalg.inv(_kernel(vectors, vectors) + _RIDGE * np.eye(len(names), dtype="f"))
    chosen = seeds
    for _ in range(_ROUNDS):
        likeness = chosen - inverse @ chosen / inverse.diagonal()
        chosen = seeds | (likeness > np.where(plausible, _ALIKE_IF_SEEN, _ALIKE))
    weights = (inverse @ chosen).astype(np.float32)

    spelled = {w: i for w, i in sorted(vocabulary.tokenizer.get_vocab().items()) if w.isalpha()}
    for name in names.tolist():
        spelled.pop(name, None)
    others, table = np.array(list(spelled)), _unit(embeddings[list(spelled.values())])
    blocks = np.array_split(table, len(table) // _VOCABULARY_AT_ONCE + 1)
    both = np.stack([weights, inverse @ (~chosen).astype(np.float32)], 1)
    alike, naming = np.concatenate([_kernel(block, vectors) @ both for block in blocks]).T
    cues = dict(zip(names[chosen].tolist(), np.sqrt(inside[chosen] + 1).tolist(), strict=True))
    cues |= dict.fromkeys(others[alike > _ALIKE].tolist(), 1.0)
    unlike = np.flatnonzero(alike < _UNLIKE)
    foils = names[~chosen & ~(plausible & (outside == 0)) & (likeness < _ALIKE_IF_SEEN)].tolist()
    foils += others[unlike[np.argsort(-naming[unlike])[:_FOILS]]].tolist()
    return Cues(cues, foils)


def _unit(vectors: Floats) -> Floats:
    centred = vectors - vectors.mean(1, keepdims=True)
    unit: Floats = centred / (np.linalg.norm(centred, axis=1, keepdims=True) + 1e-9)
    return unit


def _kernel(some: Floats, others: Floats) -> Floats:
    half = (some @ others.T + 1) / 2
    return np.square(half * half * half)
