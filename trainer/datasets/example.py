"""One labelled sentence, in a form that can also hold what a source leaves open."""

import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field

from absa_tui.scores import NOT_JUDGED, Place
from absa_tui.scoring.sides import NO_SIDE

# An attribute is in one of seven states: absent, not judged, or a score from 1 to 5.
ABSENT = -1
States = frozenset[int]

ONLY_ABSENT: States = frozenset({ABSENT})
NO_VERDICT: States = frozenset({ABSENT, NOT_JUDGED})
ANYTHING: States = frozenset(range(ABSENT, 6))
POSITIVE: States = frozenset({4, 5})
NEGATIVE: States = frozenset({1, 2})
NEUTRAL: States = frozenset({NOT_JUDGED, 3})
MIXED: States = frozenset({2, 3, 4})


@dataclass(frozen=True)
class Span:
    start: int
    end: int
    attribute: str | None = None


@dataclass(frozen=True)
class LabelledOpinion:
    topic: str
    score: int  # 1 to 5, or NOT_JUDGED
    target: Place | None = None
    words: Place | None = None


@dataclass(frozen=True)
class Example:
    """`states` lists the states that the source allows; other attributes get `unlisted`."""

    text: str
    states: Mapping[str, States]
    unlisted: States = ONLY_ABSENT
    dominant: str | None = None
    targets: tuple[Span, ...] | None = None  # None: the source does not mark them
    opinions: tuple[Span, ...] | None = None
    hard: tuple[str, ...] = ()
    valence: Mapping[str, float] = field(default_factory=dict)
    topics: tuple[LabelledOpinion, ...] | None = None  # None: the source has no topics
    incidents: frozenset[str] | None = None
    side: int = NO_SIDE

    def allowed(self, attribute: str) -> States:
        return self.states.get(attribute, self.unlisted)


Passage = tuple[Example, ...]  # sentences that are read together


def scored(text: str, scores: Mapping[str, int], hard: tuple[str, ...] = ()) -> Example:
    """An example with exact scores, the dominant attribute first."""
    states = {attribute: frozenset({score}) for attribute, score in scores.items()}
    return Example(text, states, dominant=next(iter(scores), None), hard=hard)


def sentence_key(text: str) -> str:
    """What is left of a sentence without case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", text.casefold())


def held_out(text: str, share: float) -> bool:
    """A split that depends on the sentence alone, so that copies land on the same side."""
    return zlib.crc32(sentence_key(text).encode()) % 1000 < share * 1000
