"""From the models' logits to mentions and their spans."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from absa_tui.base.arrays import Indices
from absa_tui.pack import Manifest
from absa_tui.scores import MENTION, SCALE, SPAN, Records
from absa_tui.scoring.models import Floats, Logits

_UNMARKED = -1


@dataclass(frozen=True)
class Probabilities:
    present: Floats  # [sentences, attributes]
    levels: Floats  # [sentences, attributes, 6], given that the attribute is present


@dataclass(frozen=True)
class WordPlaces:
    """Per word of the sentences that were scored."""

    sentences: Indices
    starts: Indices  # code points in the sentence
    ends: Indices
    is_symbol: NDArray[np.bool_]


def _sigmoid(logits: Floats) -> Floats:
    return np.asarray((1 + np.tanh(logits / 2)) / 2)


def probabilities(logits: Logits, manifest: Manifest) -> Probabilities:
    presence_temperature, level_temperature = manifest.temperatures
    levels = np.exp(np.clip(logits.levels / level_temperature, -40, 40))
    levels /= np.einsum("sal->sa", levels)[..., None]
    return Probabilities(_sigmoid(logits.presence / presence_temperature), levels)


def decode(
    logits: Logits, chances: Probabilities, places: WordPlaces, manifest: Manifest
) -> tuple[Indices, Records, Records]:
    """The number of mentions in each sentence, the mentions, and their spans."""
    found = chances.present >= [manifest.thresholds[name] for name in manifest.attributes]
    log_present = np.where(found, np.log(np.maximum(chances.present, 1e-9)), -np.inf)
    sentences, attributes = np.nonzero(found)
    order = np.lexsort((-logits.dominance[found], sentences))
    sentences, attributes = sentences[order], attributes[order]

    levels = chances.levels[sentences, attributes]
    judged = levels[:, 1:]
    scores = levels.argmax(1)
    expected = (judged * np.arange(1, 6)).sum(1) / judged.sum(1)
    confidence = chances.present[sentences, attributes] * levels[np.arange(len(levels)), scores]
    mentions = np.empty(len(levels), MENTION)
    mentions["attribute"], mentions["score"] = attributes, scores
    mentions["expected"] = np.rint(expected * SCALE)
    mentions["confidence"] = np.rint(confidence * SCALE)

    mention_at = np.full(found.shape, _UNMARKED)
    mention_at[sentences, attributes] = np.arange(len(mentions))
    first_words, last_words, roles = _marked_runs(logits.spans, places, manifest.span_thresholds)
    owners = _owners(logits.attention, log_present, places.sentences, first_words, last_words)
    owning = mention_at[places.sentences[first_words], owners]
    kept = np.flatnonzero((owning >= 0) & (places.ends[last_words] <= np.iinfo(SPAN["end"]).max))
    kept = kept[np.argsort(owning[kept], kind="stable")]
    spans = np.empty(len(kept), SPAN)
    spans["role"] = roles[kept]
    spans["start"], spans["end"] = places.starts[first_words[kept]], places.ends[last_words[kept]]
    mentions["children"] = np.bincount(owning[kept], minlength=len(mentions))
    return found.sum(1), mentions, spans


def _marked_runs(
    logits: Floats, places: WordPlaces, thresholds: tuple[float, float]
) -> tuple[Indices, Indices, Indices]:
    """The first word, last word and role of each run of target or opinion words."""
    margins = _sigmoid(logits) - np.array(thresholds, np.float32)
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
