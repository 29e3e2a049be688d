"""The scores of some reviews, and all that can be asked of them."""

from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from absa_tui.base.arrays import Indices
from absa_tui.scores._records import PARTS, Records, RecordTables, unread_reviews
from absa_tui.scores.columns import (
    IncidentColumns,
    MentionColumns,
    OpinionColumns,
    ReviewColumns,
    SentenceColumns,
)
from absa_tui.scores.objects import DECIMALS, Incident, Mention, Opinion, Sentence

Made = TypeVar("Made")


class Scores:
    """Immutable. A review's row is its row in the input."""

    def __init__(self, tables: RecordTables) -> None:
        """For `building`, and for what `stored` gave."""
        self._tables = {name: tables[name] for name in ("reviews", *PARTS)}
        counts = self._tables["reviews"]
        self.reviews = ReviewColumns(counts)
        self.sentences = SentenceColumns(self._tables["sentences"], counts["sentences"])
        self.mentions = MentionColumns(self._tables["mentions"], counts["mentions"], self.sentences)
        self.opinions = OpinionColumns(self._tables["opinions"], counts["opinions"], self.sentences)
        self.incidents = IncidentColumns(
            self._tables["incidents"], counts["incidents"], self.sentences
        )

    def __len__(self) -> int:
        return len(self.reviews)

    def __eq__(self, other: object) -> bool:
        """Equal to the bit."""
        return isinstance(other, Scores) and all(
            records.tobytes() == other._tables[name].tobytes()
            for name, records in self._tables.items()
        )

    def stored(self) -> Mapping[str, Records]:
        """Arrays to save, and to give back to `Scores`. What they hold is private."""
        return self._tables

    def with_features(self, features: Records | None) -> "Scores":
        """With a vector for each review, which `take` and the cache keep; or, for None, without."""
        plain = unread_reviews(len(self), self.reviews.predicted.shape[1])
        fields = list(plain.dtype.names or ())
        reviews = plain
        if features is not None:
            reviews = np.zeros(
                len(self), [*plain.dtype.descr, ("features", "<f2", features.shape[1:])]
            )
            reviews["features"] = features
        reviews[fields] = self._tables["reviews"][fields]
        return Scores({**self._tables, "reviews": reviews})

    def take(self, rows: Indices) -> "Scores":
        """These reviews alone, in this order."""
        taken = {"reviews": self._tables["reviews"].take(rows)}
        for name in PARTS:
            taken[name] = self._tables[name].take(getattr(self, name).of_reviews(rows))
        return Scores(taken)

    def replacing(self, rows: Indices, patch: "Scores") -> "Scores":
        """A copy with `patch` in the place of the reviews at `rows`, which ascend."""
        tables = {"reviews": self._tables["reviews"].copy()}
        tables["reviews"][rows] = patch._tables["reviews"]
        gaps = np.stack([rows, rows + 1], 1).ravel()
        for name in PARTS:
            runs = np.split(self._tables[name], getattr(self, name).firsts[gaps])
            runs[1::2] = np.split(patch._tables[name], getattr(patch, name).firsts[1:-1])
            tables[name] = np.concatenate(runs)
        return Scores(tables)

    def with_copies(self, by_topic: Mapping[int, Indices]) -> "Scores":
        """With a copy of some opinions under each further topic, right after the original."""
        if not by_topic:
            return self
        sources = np.concatenate(list(by_topic.values()))
        copies = self._tables["opinions"][sources]
        copies["topic"] = np.repeat(list(by_topic), [len(some) for some in by_topic.values()])
        reviews = self._tables["reviews"].copy()
        reviews["opinions"] += np.bincount(self.opinions.review[sources], minlength=len(self))
        opinions = np.insert(self._tables["opinions"], sources + 1, copies)
        return Scores({**self._tables, "reviews": reviews, "opinions": opinions})

    def by_review(self) -> Iterator[list[Sentence]]:
        """Plain objects, for showing or writing; `take` the reviews that are wanted first."""
        sentences = self.sentences_at(np.arange(len(self.sentences)))
        firsts = self.sentences.firsts.tolist()
        for row in range(len(self)):
            yield sentences[firsts[row] : firsts[row + 1]]

    def sentences_at(self, indices: ArrayLike) -> list[Sentence]:
        """Plain objects, in the order of `indices`."""
        distinct, order = np.unique(np.asarray(indices, np.int64), return_inverse=True)
        sentences = zip(
            self.sentences.start[distinct].tolist(),
            self.sentences.end[distinct].tolist(),
            self._objects("mentions", distinct, Mention, "attribute score expected confidence"),
            self._objects(
                "opinions", distinct, Opinion, "topic attribute score confidence target words"
            ),
            self._objects("incidents", distinct, Incident, "kind confidence"),
            strict=True,
        )
        made = [Sentence(*fields) for fields in sentences]
        return [made[index] for index in order.tolist()]

    def _objects(
        self, name: str, sentences: Indices, make: Callable[..., Made], fields: str
    ) -> list[list[Made]]:
        """For each of some ascending sentences, its rows of one table."""
        columns = getattr(self, name)
        indices = columns.of_sentences(sentences)
        records = self._tables[name].take(indices)
        made = list(map(make, *(_plain(records[field]) for field in fields.split())))
        firsts = np.searchsorted(columns.sentence[indices], sentences).tolist()
        return [made[first:last] for first, last in pairwise([*firsts, len(made)])]


def _plain(column: Records) -> list[Any]:
    if column.ndim > 1:
        return [(start, end) if end else None for start, end in column.tolist()]
    if column.dtype.kind == "f":
        column = column.astype(float).round(DECIMALS)
    return list(column.tolist())
