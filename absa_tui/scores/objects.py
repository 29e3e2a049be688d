"""A sentence and what was read in it, as plain objects. Indices are into the pack's scheme."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

NOT_JUDGED = 0  # the score of something named without a verdict
NEUTRAL_SCORE = 3  # under it is a complaint, over it praise
DECIMALS = 3  # of `expected`, `confidence` and `predicted`

Place = tuple[int, int]  # start and end, in code points of the sentence


@dataclass(frozen=True)
class Mention:
    attribute: int
    score: int  # 1 to 5, or NOT_JUDGED
    expected: float
    confidence: float


@dataclass(frozen=True)
class Opinion:
    topic: int
    attribute: int
    score: int  # 1 to 5, or NOT_JUDGED
    confidence: float = 1.0
    target: Place | None = None  # what is judged
    words: Place | None = None  # the words that judge it


@dataclass(frozen=True)
class Incident:
    kind: int
    confidence: float = 1.0


@dataclass(frozen=True)
class Sentence:
    start: int  # code points in the review's text
    end: int
    mentions: Sequence[Mention]  # the dominant one first
    opinions: Sequence[Opinion] = ()
    incidents: Sequence[Incident] = ()  # the gravest first

    @classmethod
    def from_opinions(
        cls, start: int, end: int, opinions: Sequence[Opinion], incidents: Sequence[Incident] = ()
    ) -> "Sentence":
        """With a mention for each attribute of the opinions, the first being dominant."""
        attributes = dict.fromkeys(opinion.attribute for opinion in opinions)
        mentions = [_mention([o for o in opinions if o.attribute == one]) for one in attributes]
        return cls(start, end, mentions, list(opinions), list(incidents))

    def opinions_on(self, attribute: int | None) -> list[Opinion]:
        """All of them for None."""
        return [opinion for opinion in self.opinions if attribute in (None, opinion.attribute)]

    def targets(self, attribute: int | None = None) -> list[Place]:
        return _in_order(opinion.target for opinion in self.opinions_on(attribute))

    def opinion_words(self, attribute: int | None = None) -> list[Place]:
        return _in_order(opinion.words for opinion in self.opinions_on(attribute))


def _in_order(places: Iterable[Place | None]) -> list[Place]:
    return sorted({place for place in places if place})


def _mention(opinions: Sequence[Opinion]) -> Mention:
    attribute, confidence = opinions[0].attribute, max(one.confidence for one in opinions)
    scores = [one.score for one in opinions if one.score != NOT_JUDGED]
    if not scores:
        return Mention(attribute, NOT_JUDGED, NEUTRAL_SCORE, confidence)
    mean = fmean(scores)
    return Mention(attribute, round(mean), round(mean, DECIMALS), confidence)
