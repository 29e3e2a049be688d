"""The words that name a new attribute: found in its examples, and widened by their embeddings.

Examples of one attribute come with no counter-examples, and a network would learn their style.
A small model that sees only the words that name things cannot.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from absa_tui.scoring.vocabulary import PADDING, Vocabulary
from absa_tui.scoring.words import find_words

Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]

_TARGET = 0.3  # a word names something if the pack marks it as a target this often
_MOST_NAMES = 1500
_PRIOR = -3.0  # the log odds that a word is a cue
_SHARED, _OWN = 3.0, 0.1  # the variance of those log odds: what like words share, and the rest
_STEPS = 200
_AGAINST = 0.35  # the weight of a word of the other texts
_CUE, _FOIL = 0.42, 0.2  # the least chance of a cue, and the most of a foil
_UNSEEN_FOILS = 1000
_VOCABULARY_AT_ONCE = 4000


@dataclass(frozen=True)
class Cues:
    marks: Floats  # per piece of the vocabulary: 0 for a foil, a half at the edge, 1 for a sure cue
    words: dict[str, float]  # the likely ones, each with how often to use it
    foils: list[str]  # words that name other things, the likelier first


def find_cues(
    vocabulary: Vocabulary,
    embeddings: Floats,
    texts: Sequence[str],
    target_chances: NDArray[np.float16],
    examples: int,
) -> Cues:
    """The first `examples` texts have the attribute, and few of the rest. Chances are per word."""
    names, pieces, holds = _names(vocabulary, texts, target_chances)
    chances = np.zeros(len(embeddings), np.float32)
    if not holds[:examples].any():
        return Cues(chances, {}, [])
    vectors = _unit(embeddings[pieces].sum(1))
    centre = vectors.mean(0)
    vectors -= centre
    kernel = _kernel(vectors, vectors) + _OWN * np.eye(len(names), dtype=np.float32)
    own, rest = holds[:examples], holds[examples:]
    bystanders = _bystanders(own, rest, _chance(kernel @ _fit(kernel, own, rest)) > _CUE)
    weights = _fit(kernel, own & ~bystanders, rest)
    of_names = _chance(kernel @ weights)

    known = set(names.tolist())
    entries = sorted(vocabulary.tokenizer.get_vocab().items())
    unseen = {word: index for word, index in entries if word.isalpha() and word not in known}
    others, table = np.array(list(unseen)), _unit(embeddings[list(unseen.values())])
    blocks = np.array_split(table, len(table) // _VOCABULARY_AT_ONCE + 1)
    of_others = np.concatenate([_chance(_kernel(b - centre, vectors) @ weights) for b in blocks])
    either = _either_number([*names.tolist(), *unseen], np.concatenate([of_names, of_others]))
    of_names, of_others = np.split(either, [len(names)])
    of_names[bystanders] = 0
    chances[list(unseen.values())] = of_others
    whole = pieces[:, 1] == PADDING
    chances[pieces[whole, 0]] = of_names[whole]

    often = np.sqrt(holds[:examples].sum(0) + 1)
    words = dict(zip(names[of_names > _CUE].tolist(), often[of_names > _CUE].tolist(), strict=True))
    words |= dict.fromkeys(others[of_others > _CUE].tolist(), 0.5)
    commonest = np.argsort(-holds.sum(0), kind="stable")
    likest = np.argsort(-(table @ centre), kind="stable")
    foils = names[commonest[of_names[commonest] < _FOIL]].tolist()
    foils += others[likest[of_others[likest] < _FOIL][:_UNSEEN_FOILS]].tolist()
    return Cues(np.clip((chances - _FOIL) / (_CUE - _FOIL) / 2, 0, 1), words, foils)


def _names(
    vocabulary: Vocabulary, texts: Sequence[str], target_chances: NDArray[np.float16]
) -> tuple[NDArray[np.str_], NDArray[np.int32], Flags]:
    """The words that name something, their pieces, and [texts, names]: which text holds which."""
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
    return names[is_name], encoded.pieces[first[is_name]], holds


def _bystanders(examples: Flags, others: Flags, is_cue: Flags) -> Flags:
    """Words that explain hardly more examples than chance would put them in."""
    other_cues = (examples & is_cue).sum(1, keepdims=True) - (examples & is_cue)
    explained = (examples & (other_cues == 0)).sum(0)
    by_chance = others.sum(0) / max(len(others), 1) * len(examples)
    return np.asarray(explained + 1 < 2 * by_chance)


def _fit(kernel: Floats, examples: Flags, others: Flags) -> Floats:
    """Kernel logistic regression, in which an example needs just one of its words to be a cue.

    A word of the other texts counts against itself, but with a bounded loss: those texts are not
    labelled, and some do have the attribute.
    """
    bags = examples[examples.any(1)].astype(np.float32)
    against = _AGAINST * np.sqrt(others.sum(0, dtype=np.float32))
    rates = 0.5 / (30 + (0.25 * bags.sum(0) + 0.1 * against) * kernel.diagonal())
    weights, momentum = np.zeros((2, len(kernel)), np.float32)
    for _ in range(_STEPS):
        odds = np.exp(np.clip(kernel @ weights + _PRIOR, -20, 12))
        totals = bags @ odds
        slopes = against * odds / (1 + odds) ** 2 - odds * (bags.T @ (1 / (totals * (1 + totals))))
        momentum = 0.8 * momentum + rates * (slopes + weights)
        weights = weights - momentum
    return np.asarray(weights, np.float32)


def _either_number(words: Sequence[str], chances: Floats) -> Floats:
    """Each word's chance, or that of its singular or plural if higher."""
    stems = np.unique([word.removesuffix("s") for word in words], return_inverse=True)[1]
    highest = np.zeros(len(words), np.float32)
    np.maximum.at(highest, stems, chances)
    return highest[stems]


def _chance(evidence: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh((evidence + _PRIOR) / 2), np.float32)


def _unit(vectors: Floats) -> Floats:
    centred = vectors - vectors.mean(1, keepdims=True)
    unit: Floats = centred / (np.linalg.norm(centred, axis=1, keepdims=True) + 1e-9)
    return unit


def _kernel(some: Floats, others: Floats) -> Floats:
    alike = some @ others.T
    return np.asarray(_SHARED * (np.square(np.maximum(alike, 0)) + alike / 2), np.float32)
