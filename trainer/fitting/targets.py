"""Labelled sentences as arrays: what a network should output for them."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from absa_tui.base.arrays import Indices, bounds, ranges
from absa_tui.pack import Scheme
from absa_tui.scores import Place
from absa_tui.scoring.outputs import IN_OPINION, IN_TARGET, LEVELS, OPENS_OPINION, ROLES
from absa_tui.scoring.words import Words, find_words
from trainer.datasets.example import ABSENT, Example

UNKNOWN = -1
NO_WORDS = (0, 0)
# Word ranges count from the start of the sentence. The anchor is what carries the topic: the
# opinion words, or the target where there are none.
OPINION = np.dtype([("topic", "i2"), ("level", "i2"), ("anchor", "i2", 2), ("target", "i2", 2)])


@dataclass(frozen=True)
class OutputNames:
    """What each of a network's outputs means to one domain; None for another domain's."""

    attributes: Sequence[str | None]
    topics: Sequence[str | None]
    incidents: Sequence[str]
    topic_attributes: Sequence[int]  # the attribute output over each topic output


@dataclass(frozen=True)
class Targets:
    weights: NDArray[np.float16]  # [sentences, attributes]; 0 for another domain's attributes
    states: NDArray[np.bool_]  # [sentences, attributes, 7]: those that the labels allow
    dominant: NDArray[np.bool_]  # [sentences, attributes]; all false where unknown
    topics_known: NDArray[np.bool_]  # [sentences, topics]
    incidents: NDArray[np.int8]  # [sentences, kinds]: 0, 1 or UNKNOWN
    word_counts: Indices  # [sentences]
    opinion_counts: Indices  # [sentences]
    roles: NDArray[np.int8]  # [words, ROLES]: 0, 1 or UNKNOWN
    opinions: NDArray[np.void]  # of OPINION

    def __len__(self) -> int:
        return len(self.weights)

    @cached_property
    def _firsts(self) -> tuple[Indices, Indices]:
        return bounds(self.word_counts), bounds(self.opinion_counts)

    def take(self, rows: Indices) -> "Targets":
        first_words, first_opinions = self._firsts
        return Targets(
            self.weights[rows],
            self.states[rows],
            self.dominant[rows],
            self.topics_known[rows],
            self.incidents[rows],
            self.word_counts[rows],
            self.opinion_counts[rows],
            self.roles[ranges(first_words[rows], self.word_counts[rows])],
            self.opinions[ranges(first_opinions[rows], self.opinion_counts[rows])],
        )


def concatenate(parts: Sequence[Targets]) -> Targets:
    return Targets(*(np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(Targets)))


def from_examples(examples: Sequence[Example], names: OutputNames, weight: float = 1.0) -> Targets:
    """`weight` is the trust in the attribute labels."""
    words = find_words([example.text for example in examples])
    attributes = {name: column for column, name in enumerate(names.attributes) if name}
    topics = {code: column for column, code in enumerate(names.topics) if code}
    weights = np.zeros((len(examples), len(names.attributes)), np.float16)
    weights[:, list(attributes.values())] = weight
    states = np.zeros(weights.shape, np.uint8)  # a bit for each
    dominant = np.zeros(weights.shape, bool)
    incidents = np.full((len(examples), len(names.incidents)), UNKNOWN, np.int8)
    roles = np.full((len(words.starts), ROLES), UNKNOWN, np.int8)
    opinions = []
    for row, example in enumerate(examples):
        states[row, list(attributes.values())] = [
            sum(1 << (state - ABSENT) for state in example.allowed(name)) for name in attributes
        ]
        if example.dominant in attributes:
            dominant[row, attributes[example.dominant]] = True
        if example.incidents is not None:
            incidents[row] = [kind in example.incidents for kind in names.incidents]
        _mark_roles(roles[words.first[row] : words.first[row + 1]], example, words, row)
        for one in example.topics or ():
            anchor = _word_range(words, row, one.words or one.target)
            opinions.append(
                (topics[one.topic], one.score, anchor, _word_range(words, row, one.target))
            )
    has_topics = np.array([example.topics is not None for example in examples])
    return Targets(
        weights,
        np.unpackbits(states[..., None], axis=2, count=LEVELS + 1, bitorder="little").astype(bool),
        dominant,
        np.outer(has_topics, [code is not None for code in names.topics]),
        incidents,
        words.counts,
        np.array([len(example.topics or ()) for example in examples], np.int64),
        roles,
        np.array(opinions, OPINION),
    )


def _word_range(words: Words, row: int, place: Place | None) -> tuple[int, int]:
    if place is None:
        return NO_WORDS
    own, origin = slice(words.first[row], words.first[row + 1]), words.text_starts[row]
    first = words.ends[own].searchsorted(origin + place[0], side="right")
    return int(first), int(words.starts[own].searchsorted(origin + place[1]))


def _mark_roles(roles: NDArray[np.int8], example: Example, words: Words, row: int) -> None:
    for role, spans in ((IN_TARGET, example.targets), (IN_OPINION, example.opinions)):
        if spans is None:
            continue
        roles[:, role] = 0
        for span in spans:
            first, last = _word_range(words, row, (span.start, span.end))
            roles[first:last, role] = 1
            if role == IN_OPINION:
                roles[first:last, OPENS_OPINION] = np.arange(first, last) == first


def output_names(schemes: Sequence[Scheme], own: Scheme) -> OutputNames:
    """For a network that has the outputs of all `schemes` in turn, of which `own` is one."""
    firsts = bounds([len(scheme.attributes) for scheme in schemes]).tolist()
    return OutputNames(
        [name if scheme is own else None for scheme in schemes for name in scheme.attributes],
        [topic.code if scheme is own else None for scheme in schemes for topic in scheme.topics],
        [kind.code for kind in own.incidents],
        [
            first + at
            for first, s in zip(firsts, schemes, strict=False)
            for at in s.topic_attributes
        ],
    )
