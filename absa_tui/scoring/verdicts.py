"""Which topics each sentence judges, and which way."""

from dataclasses import dataclass

import numpy as np

from absa_tui.base.arrays import Floats, Indices, best_in_runs, bounds, ranges
from absa_tui.pack import Manifest
from absa_tui.scoring.mentions import attributes_found
from absa_tui.scoring.outputs import (
    IN_FAVOUR,
    POLARITY_OF_LEVEL,
    UNJUDGED,
    Probabilities,
    WordOutputs,
    odds,
    sigmoid,
    softmax,
    sum_words,
)

_LEAST_ODDS = 0.01  # a topic with less in a sentence is not looked at
# A topic that falls short still stands in for an attribute that was found, from this share of its
# threshold: the doubt is then over which topic it is, not whether there is one.
STAND_IN = 0.6
_POLARITIES = np.arange(IN_FAVOUR + 1)
_FIRST_LEVELS = np.searchsorted(POLARITY_OF_LEVEL, _POLARITIES)


@dataclass(frozen=True)
class SentenceVerdicts:
    """One row for each sentence, topic and polarity found; then one for each of its words."""

    sentences: Indices
    topics: Indices
    polarities: Indices
    chances: Floats
    edges: Indices  # where each verdict's rows start in the two below
    words: Indices
    claims: Floats  # [rows, LEVELS]: the word's odds of the topic, at the verdict's levels


def find_verdicts(
    outputs: WordOutputs, edges: Indices, chances: Probabilities, manifest: Manifest
) -> SentenceVerdicts:
    """`edges` are those of the sentences among the words."""
    topic_odds, level_chances = odds(outputs.topics), softmax(outputs.levels)

    def claims_on(sentences: Indices, topics: Indices) -> tuple[Indices, Indices, Floats]:
        lengths = np.diff(edges)[sentences]
        words = ranges(edges[sentences], lengths)
        claims = topic_odds[words, np.repeat(topics, lengths)][:, None] * level_chances[words]
        return bounds(lengths), words, claims

    sentences, topics = np.nonzero(sum_words(topic_odds, edges) >= _LEAST_ODDS)
    rows, _, claims = claims_on(sentences, topics)
    polarity_odds = np.add.reduceat(np.add.reduceat(claims, rows[:-1]), _FIRST_LEVELS, axis=1)
    likelihoods = sigmoid(np.log(np.maximum(polarity_odds, 1e-12)) / manifest.temperatures[2])
    candidates, polarities = _choose(sentences, topics, likelihoods, chances, manifest)

    sentences, topics = sentences[candidates], topics[candidates]
    rows, words, claims = claims_on(sentences, topics)
    claims *= np.repeat(polarities, np.diff(rows))[:, None] == POLARITY_OF_LEVEL
    kept = likelihoods[candidates, polarities]
    return SentenceVerdicts(sentences, topics, polarities, kept, rows, words, claims)


def _choose(
    sentences: Indices,
    topics: Indices,
    likelihoods: Floats,
    chances: Probabilities,
    manifest: Manifest,
) -> tuple[Indices, Indices]:
    """Rows and columns of `likelihoods`, which has each candidate's chance of each polarity."""
    scheme = manifest.scheme
    thresholds = np.array([manifest.topic_thresholds[topic.code] for topic in scheme.topics])[
        topics
    ]
    under = sentences, np.take(scheme.topic_attributes, topics)
    chosen = likelihoods >= thresholds[:, None]
    is_named = chosen[:, UNJUDGED].copy()
    chosen[:, UNJUDGED] = False
    is_judged = np.zeros(chances.present.shape, bool)
    np.logical_or.at(is_judged, under, chosen.any(1))

    # An attribute that has no verdict yet gets its likeliest topic, in its own polarity.
    is_found = attributes_found(chances, manifest)[under]
    polarities = np.where(
        is_found, np.take(POLARITY_OF_LEVEL, chances.levels[under].argmax(1)), UNJUDGED
    )
    own = likelihoods[np.arange(len(topics)), polarities]
    suffices = (polarities == UNJUDGED) | (own >= STAND_IN * thresholds)
    rows = np.flatnonzero((is_found | is_named) & ~is_judged[under] & suffices)
    cells = np.ravel_multi_index(under, is_judged.shape)
    rows = rows[np.argsort(cells[rows], kind="stable")]
    rows = rows[best_in_runs(own[rows], cells[rows])]
    chosen[rows, polarities[rows]] = True
    candidates, columns = np.nonzero(chosen)
    return candidates, columns
