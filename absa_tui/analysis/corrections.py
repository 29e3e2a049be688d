"""The user's own labels for sentences that the model got wrong."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from absa_tui.base.database import UserDatabase
from absa_tui.pack import Scheme
from absa_tui.reviews import Reviews
from absa_tui.scores import Opinion, Scores, Sentence, from_sentences

DATABASE = UserDatabase(
    "corrections.sqlite",
    holds="your corrections",
    format_version=1,
    tables=(
        "corrections (review TEXT, start INTEGER, text TEXT, labels TEXT, scheme TEXT,"
        " PRIMARY KEY (review, start))",
    ),
)


@dataclass(frozen=True)
class Correction:
    """Tied to the review's text and to attribute names, so that it outlives any model."""

    review_key: int
    start: int  # of the sentence, in the review's text
    text: str
    labels: tuple[tuple[str, int], ...]  # attribute and score (0: not judged), dominant first
    scheme: tuple[str, ...]  # the attributes that the user could choose from

    def suits(self, attributes: Sequence[str]) -> bool:
        """Whether it was made under these attributes, give or take added ones."""
        return set(self.scheme) <= set(attributes) or set(attributes) <= set(self.scheme)


class CorrectionStore:
    """Every correction that the user has made, in any file."""

    def load(self) -> list[Correction]:
        """Oldest first."""
        rows = DATABASE.rows("SELECT * FROM corrections ORDER BY rowid")
        return [
            Correction(
                int(key, 16),
                start,
                text,
                tuple((name, score) for name, score in json.loads(labels)),
                tuple(json.loads(scheme)),
            )
            for key, start, text, labels, scheme in rows
        ]

    def put(self, correction: Correction) -> None:
        place = f"{correction.review_key:016x}", correction.start
        values = correction.text, json.dumps(correction.labels), json.dumps(correction.scheme)
        with DATABASE.saving() as database:
            database.execute("REPLACE INTO corrections VALUES (?, ?, ?, ?, ?)", place + values)

    def remove(self, correction: Correction) -> None:
        place = f"{correction.review_key:016x}", correction.start
        with DATABASE.saving() as database:
            database.execute("DELETE FROM corrections WHERE review = ? AND start = ?", place)


def apply_corrections(
    scores: Scores, reviews: Reviews, scheme: Scheme, corrections: Sequence[Correction]
) -> tuple[Scores, dict[int, Correction]]:
    """The corrected scores, and each correction by the index of the sentence that it changed."""
    by_key: dict[int, list[Correction]] = {}
    for correction in corrections:
        if correction.suits(scheme.attributes):
            by_key.setdefault(correction.review_key, []).append(correction)
    corrected = np.isin(reviews.keys, np.array(list(by_key), np.uint64))
    rows = np.flatnonzero(corrected & scores.reviews.is_scored)
    if not len(rows):
        return scores, {}

    applied = {}
    sentences = list(scores.take(rows).by_review())
    for row, own in zip(rows.tolist(), sentences, strict=True):
        for correction in by_key[int(reviews.keys[row])]:
            end = correction.start + len(correction.text)  # another pack may split differently
            index = int(np.argmax([min(s.end, end) - max(s.start, correction.start) for s in own]))
            own[index] = _relabel(own[index], correction, scheme)
            applied[int(scores.sentences.firsts[row]) + index] = correction
    read = scores.reviews
    patch = from_sentences(
        sentences, len(scheme.attributes), read.predicted[rows], read.language[rows]
    )
    return scores.replacing(rows, patch), applied


def _relabel(sentence: Sentence, correction: Correction, scheme: Scheme) -> Sentence:
    """Highlights stay with their attribute; those of a removed one pass to an added one."""
    names = scheme.attributes
    labels = {names.index(name): score for name, score in correction.labels if name in names}
    removed = [opinion for opinion in sentence.opinions if opinion.attribute not in labels]
    opinions = []
    for attribute, score in labels.items():
        own = sentence.opinions_on(attribute)
        if not own:
            spans = (removed[0].target, removed.pop(0).words) if removed else (None, None)
            own = [Opinion(scheme.topics_under(attribute)[0], attribute, score, 1, *spans)]
        opinions += [replace(opinion, score=score, confidence=1) for opinion in own]
    return Sentence.from_opinions(sentence.start, sentence.end, opinions, sentence.incidents)
