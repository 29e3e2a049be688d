"""From the models' logits to mentions and opinions."""

import numpy as np
from numpy.typing import NDArray

from absa_tui.base.arrays import Floats, Indices
from absa_tui.pack import Manifest
from absa_tui.scores import LONGEST_SPAN, NEUTRAL_SCORE, NOT_JUDGED, Columns
from absa_tui.scoring.format1.models import Logits
from absa_tui.scoring.mentions import attributes_found
from absa_tui.scoring.outputs import LEVELS, Probabilities, sigmoid, softmax
from absa_tui.scoring.segmenting import WordPlaces
from absa_tui.scoring.sides import DISLIKED, LIKED

_UNMARKED, _TARGET, _OPINION = -1, 0, 1
_SIDE_SCORES = {LIKED: 4, DISLIKED: 2}


def probabilities(logits: Logits, manifest: Manifest) -> Probabilities:
    presence_temperature, level_temperature = manifest.temperatures[:2]
    levels = softmax(logits.levels / level_temperature)
    return Probabilities(sigmoid(logits.presence / presence_temperature), levels)


def decode(
    logits: Logits,
    chances: Probabilities,
    places: WordPlaces,
    sides: NDArray[np.int8],
    manifest: Manifest,
) -> tuple[Columns, Columns]:
    """The mentions and the opinions. `sides` has each sentence's.

    These models read no topics, so an opinion has its mention's score, and its attribute for topic.
    """
    found = attributes_found(chances, manifest)
    log_present = np.where(found, np.log(np.maximum(chances.present, 1e-9)), -np.inf)
    sentences, attributes = np.nonzero(found)
    order = np.lexsort((-logits.dominance[found], sentences))
    sentences, attributes = sentences[order], attributes[order]

    levels = chances.levels[sentences, attributes]
    judged = levels[:, 1:]
    scores = levels.argmax(1)
    expected = (judged * np.arange(1, LEVELS)).sum(1) / judged.sum(1)
    confidence = chances.present[sentences, attributes] * levels[np.arange(len(levels)), scores]

    mention_at = np.full(found.shape, _UNMARKED)
    mention_at[sentences, attributes] = np.arange(len(scores))
    first_words, last_words, roles = _marked_runs(logits.spans, places, manifest.span_thresholds)
    owners = _owners(logits.attention, log_present, places.sentences, first_words, last_words)
    owning = mention_at[places.sentences[first_words], owners]
    kept = np.flatnonzero((owning >= 0) & (places.ends[last_words] <= LONGEST_SPAN))
    kept = kept[np.argsort(owning[kept], kind="stable")]
    spans = np.stack([places.starts[first_words[kept]], places.ends[last_words[kept]]], 1)
    owning, roles = owning[kept], roles[kept]

    # The side judges a bare "Breakfast". A score stays if it suits the side, or rests on a word.
    worded = np.bincount(owning[roles == _OPINION], minlength=len(scores)) > 0
    for side, score in _SIDE_SCORES.items():
        stays = (scores != NOT_JUDGED) & (worded | (np.sign(scores - NEUTRAL_SCORE) == side))
        changed = (sides[sentences] == side) & ~stays
        scores[changed] = expected[changed] = score

    mentions = {
        "sentence": sentences,
        "attribute": attributes,
        "score": scores,
        "confidence": confidence,
    }
    owning, targets, words = _pair_spans(owning, roles, spans, len(scores))
    opinions = {name: column[owning] for name, column in mentions.items()}
    opinions |= {"topic": attributes[owning], "target": targets, "words": words}
    return mentions | {"expected": expected}, opinions


def _pair_spans(
    owning: Indices, roles: Indices, spans: Indices, mentions: int
) -> tuple[Indices, Indices, Indices]:
    """The mention, target and words of each opinion, from spans in order of mention and place.

    Opinion words take their mention's nearest target. A target that is left over, and a mention
    without spans, each make an opinion too.
    """
    none = len(spans)  # the index of an empty span, which belongs to no mention
    spans, owner = np.vstack([spans, [0, 0]]), np.append(owning, _UNMARKED)
    targets, words = np.flatnonzero(roles == _TARGET), np.flatnonzero(roles == _OPINION)
    following = np.searchsorted(targets, words)
    neighbours = np.append(targets, none)[np.stack([following - 1, following])]
    neighbours[owner[neighbours] != owner[words]] = none
    gaps = np.maximum(
        spans[neighbours, 0] - spans[words, 1], spans[words, 0] - spans[neighbours, 1]
    )
    gaps[neighbours == none] = LONGEST_SPAN
    paired = neighbours[gaps.argmin(0), np.arange(len(words))]

    lone, bare = np.setdiff1d(targets, paired), np.setdiff1d(np.arange(mentions), owning)
    owning = np.concatenate([owner[words], owner[lone], bare])
    targets = np.concatenate([paired, lone, np.full(len(bare), none)])
    words = np.concatenate([words, np.full(len(lone) + len(bare), none)])
    order = np.lexsort((np.minimum(targets, words), owning))
    return owning[order], spans[targets[order]], spans[words[order]]


def _marked_runs(
    logits: Floats, places: WordPlaces, thresholds: tuple[float, float]
) -> tuple[Indices, Indices, Indices]:
    """The first word, last word and role of each run of target or opinion words."""
    margins = sigmoid(logits) - np.array(thresholds, np.float32)
    roles = np.where(np.maximum(*margins.T) >= 0, margins[:, 1] > margins[:, 0], _UNMARKED)
    roles[places.is_symbol & (np.roll(places.ends, 1) < places.starts)] = _UNMARKED
    same_sentence = np.diff(places.sentences) == 0

    def joined() -> NDArray[np.bool_]:
        """For each gap between words, the ends included: does a run cross it?"""
        return np.concatenate([[False], same_sentence & (np.diff(roles) == 0), [False]])

    # A symbol stays only inside a word, as in "top-notch".
    gaps = joined()
    inner = gaps[:-1] & gaps[1:] & (places.ends == np.roll(places.starts, -1))
    inner &= ~np.roll(places.is_symbol, 1) & ~np.roll(places.is_symbol, -1)
    roles[places.is_symbol & ~inner] = _UNMARKED
    gaps, marked = joined(), roles != _UNMARKED
    first_words = np.flatnonzero(marked & ~gaps[:-1])
    return first_words, np.flatnonzero(marked & ~gaps[1:]), roles[first_words]


def _owners(
    attention: Floats, log_present: Floats, sentences: Indices, first: Indices, last: Indices
) -> Indices:
    """For each run, the attribute of its sentence that attends to it most."""
    owners: Indices = (
        attention[first] + attention[last] + 2 * log_present[sentences[first]]
    ).argmax(1)
    return owners
