"""Made-up sentences that teach which opinion belongs to which attribute."""

import re
from collections.abc import Sequence

import numpy as np

from absa_tui.base.arrays import ranges
from absa_tui.scores import Sentence
from absa_tui.scoring.words import find_words
from trainer.fitting.targets import UNMARKED, Targets

_SHORT = 14  # words; only short sentences are joined
_SURE = 0.15  # how far from 0 or 1 the chance of each attribute may be
_CONTRAST = (", but ", " but ", " but ", ", however ", ", though ", " and ", ", ", " ")
_AGREEMENT = (" and ", ", and ", ", ", " - ", " ")
_AFTER_VERB = re.compile(r"\b(was|were|is|are) $")


def edited(texts: Sequence[str], sentences: Sequence[Sentence], seed: int) -> list[str]:
    """Each text with an opinion negated, or swapped for an opposite one. A teacher labels them."""
    random = np.random.default_rng(seed)
    found = [
        (text, mention.attribute, mention.score > 3, start, end)
        for text, sentence in zip(texts, sentences, strict=True)
        for mention in sentence.mentions
        if mention.score in (1, 2, 4, 5)
        for start, end in sentence.opinion_words(mention.attribute)[:1]
        if _AFTER_VERB.search(text[:start])
    ]
    opinions: dict[tuple[int, bool], list[str]] = {}
    for text, attribute, praised, start, end in found:
        opinions.setdefault((attribute, praised), []).append(text[start:end])
    edits = []
    for text, attribute, praised, start, end in found:
        opposites = opinions.get((attribute, not praised))
        if opposites and random.random() < 0.65:
            edits.append(text[:start] + opposites[random.integers(len(opposites))] + text[end:])
        else:
            edits.append(text[: start - 1] + ("n't ", " not ")[random.integers(2)] + text[start:])
    return edits


def joined(
    texts: Sequence[str], targets: Targets, count: int, seed: int
) -> tuple[list[str], Targets]:
    """Pairs of sentences about different attributes, as one. Their labels carry over."""
    random = np.random.default_rng(seed)
    states = targets.states.astype(np.float32)
    states /= states.sum(2, keepdims=True)
    present = 1 - states[..., 0]
    verdict = (states[..., 2:] @ np.arange(-2, 3, dtype=np.float32)).sum(1)
    usable = (np.minimum(present, 1 - present).max(1) < _SURE) & (targets.word_counts <= _SHORT)
    usable &= (present[:, -1] < _SURE) & (states[..., 2:].sum(2).max(1) > 1 - _SURE)
    usable &= [text[0].isalpha() and text[-1] == "." and text[-2].isalpha() for text in texts]
    candidates = np.flatnonzero(usable)
    first, second = (
        random.choice(candidates, (2, 4 * count)) if len(candidates) else (candidates,) * 2
    )
    contrast = verdict[first] * verdict[second] < 0
    kept = ((present[first] * present[second]).max(1) < _SURE) & (
        contrast | (random.random(len(first)) < 0.5)
    )
    first, second, contrast = first[kept][:count], second[kept][:count], contrast[kept][:count]

    links = [str(random.choice(_CONTRAST if differs else _AGREEMENT)) for differs in contrast]
    made = [
        texts[a][:-1] + link + texts[b] for a, link, b in zip(first, links, second, strict=True)
    ]
    counts, firsts = targets.word_counts, targets.first_words
    # The words of a pair: the first's without its period, the link's, and the second's.
    lengths = np.stack([counts[first] - 1, find_words(links).counts, counts[second]], 1)
    starts = np.stack([firsts[first], np.zeros_like(first), firsts[second]], 1)
    words = ranges(starts.ravel(), lengths.ravel())
    is_link = np.repeat(np.tile([False, True, False], len(first)), lengths.ravel())[:, None]
    own = (present[first] > present[second])[..., None]
    return made, Targets(
        np.ones(len(first), bool),
        targets.weights[first],
        np.where(own, states[first], states[second]).astype(np.float16),
        np.zeros_like(targets.dominant[first]),
        lengths.sum(1),
        np.where(is_link, np.float16(UNMARKED), targets.spans[words]),
        np.where(is_link, np.float16(0), targets.owners[words]),
    )
