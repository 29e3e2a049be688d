"""Scored reviews as four flat arrays, each row counting its children in the next."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from absa_tui.base.arrays import Indices, bounds, ranges

Records = NDArray[Any]

NOT_JUDGED = 0
TARGET, OPINION = 0, 1
SCALE = 1000  # `predicted`, `expected` and `confidence` are stored in thousandths

SENTENCE = np.dtype([("start", "<i4"), ("end", "<i4"), ("children", "u1")])
MENTION = np.dtype(
    [
        ("attribute", "u1"),
        ("score", "u1"),
        ("expected", "<u2"),
        ("confidence", "<u2"),
        ("children", "u1"),
    ]
)
SPAN = np.dtype([("role", "u1"), ("start", "<u2"), ("end", "<u2")])


def review_type(attributes: int) -> np.dtype[Any]:
    """`language` is empty until the review has been read."""
    return np.dtype([("language", "S3"), ("predicted", "<u2", (attributes,)), ("children", "<i4")])


@dataclass(frozen=True)
class Mention:
    attribute: int  # an index into the pack's attributes
    score: int  # 1 to 5, or NOT_JUDGED
    expected: float
    confidence: float
    targets: list[tuple[int, int]]  # code points in the sentence
    opinions: list[tuple[int, int]]


@dataclass(frozen=True)
class Sentence:
    start: int  # code points in the review's text
    end: int
    mentions: list[Mention]  # the dominant one first


@dataclass(frozen=True)
class Scores:
    reviews: Records
    sentences: Records
    mentions: Records
    spans: Records

    def __len__(self) -> int:
        return len(self.reviews)

    @property
    def levels(self) -> tuple[Records, Records, Records, Records]:
        return self.reviews, self.sentences, self.mentions, self.spans

    @cached_property
    def firsts(self) -> tuple[NDArray[np.int32], ...]:
        """For reviews, sentences and mentions: where each one's children start, plus the end."""
        return tuple(bounds(level["children"]).astype(np.int32) for level in self.levels[:-1])

    @cached_property
    def sentence_reviews(self) -> NDArray[np.int32]:
        return np.repeat(np.arange(len(self), dtype=np.int32), self.reviews["children"])

    @cached_property
    def mention_sentences(self) -> NDArray[np.int32]:
        return np.repeat(np.arange(len(self.sentences), dtype=np.int32), self.sentences["children"])

    @cached_property
    def mention_reviews(self) -> NDArray[np.int32]:
        return self.sentence_reviews[self.mention_sentences]

    @property
    def predicted(self) -> NDArray[np.float32]:
        """[reviews, attributes]; NaN for a review that was not scored."""
        stored = self.reviews["predicted"]
        return np.where(stored > 0, stored / np.float32(SCALE), np.float32("nan"))

    def take(self, rows: Indices) -> "Scores":
        taken = [self.reviews.take(rows)]
        for firsts, level in zip(self.firsts, self.levels[1:], strict=True):
            rows = ranges(firsts[rows].astype(np.int64), taken[-1]["children"].astype(np.int64))
            taken.append(level.take(rows))
        return Scores(*taken)

    def replacing(self, rows: Indices, patch: "Scores") -> "Scores":
        """A copy with `patch` in the place of the reviews at `rows`, which ascend."""
        gaps = np.stack([rows, rows + 1], 1).ravel()
        edges: Records = np.arange(1, len(rows))
        levels = []
        for depth, (own, new) in enumerate(zip(self.levels, patch.levels, strict=True)):
            if depth:
                gaps, edges = self.firsts[depth - 1][gaps], patch.firsts[depth - 1][edges]
            runs = np.split(own, gaps)
            runs[1::2] = np.split(new, edges)
            levels.append(np.concatenate(runs))
        return Scores(*levels)

    def by_review(self) -> Iterator[list[Sentence]]:
        """Plain objects, for showing or writing; `take` the reviews that are wanted first."""
        sentences, mentions, spans = (iter(level.tolist()) for level in self.levels[1:])

        def mention() -> Mention:
            attribute, score, expected, confidence, children = next(mentions)
            places: tuple[list[tuple[int, int]], ...] = ([], [])
            for _ in range(children):
                role, start, end = next(spans)
                places[role].append((start, end))
            return Mention(attribute, score, expected / SCALE, confidence / SCALE, *places)

        def sentence() -> Sentence:
            start, end, children = next(sentences)
            return Sentence(start, end, [mention() for _ in range(children)])

        for children in self.reviews["children"].tolist():
            yield [sentence() for _ in range(children)]


def from_sentences(reviews: Records, sentences: Sequence[Sequence[Sentence]]) -> Scores:
    """The reverse of `Scores.by_review`, for reviews whose number of sentences is unchanged."""
    flat = [sentence for review in sentences for sentence in review]
    mentions, spans = [], []
    for one in (mention for sentence in flat for mention in sentence.mentions):
        own = [(TARGET, *place) for place in one.targets]
        own += [(OPINION, *place) for place in one.opinions]
        thousandths = round(one.expected * SCALE), round(one.confidence * SCALE)
        mentions.append((one.attribute, one.score, *thousandths, len(own)))
        spans += own
    rows = [(sentence.start, sentence.end, len(sentence.mentions)) for sentence in flat]
    return Scores(
        reviews, np.array(rows, SENTENCE), np.array(mentions, MENTION), np.array(spans, SPAN)
    )


def assemble(parts: Sequence[tuple[Indices, Scores]], count: int, attributes: int) -> Scores:
    """Put each part's reviews at its rows. Rows that no part names stay unread."""
    levels = [np.zeros(count, review_type(attributes))]
    for rows, part in parts:
        levels[0][rows] = part.reviews
    # A review's descendants are consecutive, so each level is copied in one run per review.
    sizes = np.zeros((3, count), np.int64)
    for rows, part in parts:
        edges = np.arange(len(part) + 1)
        for depth, level in enumerate(part.levels[:-1]):
            edges = bounds(level["children"])[edges]
            sizes[depth, rows] = np.diff(edges)
    for depth, dtype in enumerate((SENTENCE, MENTION, SPAN)):
        firsts = bounds(sizes[depth])
        level = np.empty(firsts[-1], dtype)
        for rows, part in parts:
            level.put(ranges(firsts[rows], sizes[depth, rows]), part.levels[depth + 1])
        levels.append(level)
    return Scores(*levels)
