"""How near each known word is to what a topic means."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from absa_tui.analysis.own_topics.topic import OwnTopic
from absa_tui.pack.meanings import Meanings, unit, words_in

ALIKE = 0.48  # the likeness from which a word belongs

_NEIGHBOURS = 300
_CLOSE = 0.7  # the cosine from which a word goes with one that was ticked or crossed


def likeness(topic: OwnTopic, meanings: Meanings) -> NDArray[np.float32]:
    """Per word of `meanings`, from -1 to 1.

    What the topic's words share with their neighbours is taken away: all are food, but only these
    are fish. Marked words and phrases then settle the words closest to them.
    """
    vectors, given = meanings.vectors, _vectors(topic.words, meanings)
    found = np.zeros(len(vectors), np.float32)
    if len(given):
        centre = unit(given.sum(0))
        nearest = np.argsort(-(vectors @ centre), kind="stable")[:_NEIGHBOURS]
        found = vectors @ unit(centre - vectors[nearest].mean(0))

    def closest(terms: Iterable[str]) -> NDArray[np.float32]:
        return np.asarray((vectors @ _vectors(terms, meanings).T).max(1, initial=0))

    # A crossed sentence teaches nothing here: its word may be right elsewhere.
    ticked = closest([*topic.words, *(mark.phrase for mark in topic.sentences if mark.belongs)])
    crossed = closest(topic.crossed)
    settled = np.maximum(ticked, crossed) >= _CLOSE
    found[settled] = np.where(ticked > crossed, ticked, 0)[settled]
    return found


def _vectors(terms: Iterable[str], meanings: Meanings) -> NDArray[np.float32]:
    """Of the terms with a word that is known."""
    rows = (meanings.rows(words_in(term)) for term in terms)
    sums = [meanings.vectors[own[own >= 0]].sum(0) for own in rows if (own >= 0).any()]
    return unit(np.array(sums, np.float32).reshape(-1, meanings.vectors.shape[1]))
