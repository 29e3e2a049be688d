"""What a pack's models give: logits for each word, chances for each sentence, and findings."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from absa_tui.base.arrays import Floats, Indices
from absa_tui.scores import Columns

LEVELS = 6  # not judged, then the scores 1 to 5
# A sentence can hold opinions of several polarities on one topic, so each has its own odds.
UNJUDGED, AGAINST, MIDDLING, IN_FAVOUR = range(4)
POLARITY_OF_LEVEL = (UNJUDGED, AGAINST, AGAINST, MIDDLING, IN_FAVOUR, IN_FAVOUR)
IN_TARGET, IN_OPINION, OPENS_OPINION = range(3)
ROLES = 3
LINK_WIDTH = 16
LINK_REACH = 20  # words between an opinion and its target, at most
LOGIT_RANGE = (-25.0, 20.0)


class WordOutputs(NamedTuple):
    """Logits, one row a word. A sentence's odds of something are the sum of its words' odds."""

    topics: Floats
    levels: Floats  # of the opinions that the word carries
    roles: Floats
    queries: Floats  # matched against `keys`, to find an opinion's target
    keys: Floats
    incidents: Floats
    attributes: Floats
    attribute_levels: Floats  # this and the next are averaged by each attribute's odds
    dominance: Floats


class LinkWeights(NamedTuple):
    topic_queries: Floats  # [topics, LINK_WIDTH], added to a word's query
    no_target: Floats  # the key of having none
    distances: Floats  # a bias for each offset from -LINK_REACH to LINK_REACH


@dataclass(frozen=True)
class Probabilities:
    present: Floats  # [sentences, attributes]
    levels: Floats  # [sentences, attributes, LEVELS], given that the attribute is present


@dataclass(frozen=True)
class Findings:
    vectors: Floats  # the mean word vector of each sentence
    chances: Probabilities
    mentions: Columns
    opinions: Columns
    incidents: Columns | None


def sum_words(values: Floats, edges: Indices) -> Floats:
    """Over the rows between each two `edges`. Far faster than `np.add.reduceat` for wide rows."""
    lengths = np.diff(edges)
    sums = np.empty((len(lengths), *values.shape[1:]), values.dtype)
    for length in np.unique(lengths).tolist():
        runs = np.flatnonzero(lengths == length)
        sums[runs] = values.take(edges[runs] + np.arange(length)[:, None], axis=0).sum(0)
    return sums


def sigmoid(logits: Floats) -> Floats:
    return np.asarray((1 + np.tanh(logits / 2)) / 2)


def odds(logits: Floats) -> Floats:
    clipped = logits.clip(*LOGIT_RANGE)
    np.exp(clipped, out=clipped)
    return clipped


def softmax(logits: Floats) -> Floats:
    """Over the last axis, which is short: einsum sums that far faster than `sum` does."""
    weights: Floats = np.exp(logits.clip(-40, 40))
    weights /= np.einsum("...l->...", weights)[..., None]
    return weights
