"""Scores as columns over the whole input, for answers that work on arrays. Never write to them.

Rows run in order of review, then of sentence. Indices are into the pack's scheme.
"""

from functools import cached_property
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from absa_tui.base.arrays import Indices, bounds, ranges
from absa_tui.scores._records import Records

Number = TypeVar("Number", bound=np.generic)


class _Column(Generic[Number]):
    """The field of its owner's records that has this attribute's name."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, columns: "_Columns", owner: type) -> NDArray[Number]:
        return columns._records[self._name]


class _Columns:
    def __init__(self, records: Records) -> None:
        self._records = records

    def __len__(self) -> int:
        return len(self._records)


class ReviewColumns(_Columns):
    language = _Column[np.bytes_]()  # empty until the review has been read
    predicted = _Column[np.float32]()  # [reviews, attributes]; NaN if it was not scored
    features = _Column[np.float16]()  # only after `Scores.with_features`

    @property
    def sentence_count(self) -> NDArray[np.int32]:
        return np.ascontiguousarray(self._records["sentences"])

    @property
    def is_scored(self) -> NDArray[np.bool_]:
        return self.sentence_count > 0


class _ReviewParts(_Columns):
    def __init__(self, records: Records, counts: NDArray[np.int32]) -> None:
        super().__init__(records)
        self._counts = counts

    @cached_property
    def firsts(self) -> Indices:
        """Per review, the index of its first row here; then the number of rows."""
        return bounds(self._counts)

    @cached_property
    def review(self) -> NDArray[np.int32]:
        return np.repeat(np.arange(len(self._counts), dtype=np.int32), self._counts)

    def of_reviews(self, rows: ArrayLike) -> Indices:
        """The indices of these reviews' rows, review by review."""
        rows = np.asarray(rows, np.int64)
        return ranges(self.firsts[rows], self._counts[rows].astype(np.int64))


class SentenceColumns(_ReviewParts):
    start = _Column[np.int32]()  # code points in the review's text
    end = _Column[np.int32]()


class _SentenceParts(_ReviewParts):
    confidence = _Column[np.float32]()

    def __init__(
        self, records: Records, counts: NDArray[np.int32], sentences: SentenceColumns
    ) -> None:
        super().__init__(records, counts)
        self._sentences = sentences

    @cached_property
    def sentence(self) -> NDArray[np.int32]:
        indices = np.repeat(self._sentences.firsts[:-1].astype(np.int32), self._counts)
        indices += self._records["place"]
        return indices

    def of_sentences(self, sentences: ArrayLike) -> Indices:
        """The indices of these sentences' rows, sentence by sentence."""
        wanted: NDArray[Any] = np.asarray(sentences, np.int32)
        first = np.searchsorted(self.sentence, wanted)
        return ranges(first, np.searchsorted(self.sentence, wanted, side="right") - first)


class MentionColumns(_SentenceParts):
    """A sentence's dominant mention comes first."""

    attribute = _Column[np.uint8]()
    score = _Column[np.uint8]()  # 1 to 5, or NOT_JUDGED
    expected = _Column[np.float32]()


class OpinionColumns(_SentenceParts):
    """A span is a start and an end in the sentence, or (0, 0) for none."""

    topic = _Column[np.uint16]()
    attribute = _Column[np.uint8]()
    score = _Column[np.uint8]()  # 1 to 5, or NOT_JUDGED
    target = _Column[np.uint16]()  # [opinions, 2]
    words = _Column[np.uint16]()  # [opinions, 2]


class IncidentColumns(_SentenceParts):
    kind = _Column[np.uint8]()
