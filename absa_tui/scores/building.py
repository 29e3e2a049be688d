"""Make scores: from a decoder's columns, from plain objects, or from batches."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from absa_tui.base.arrays import Indices, bounds, ranges
from absa_tui.scores._records import PARTS, Records, unread_reviews
from absa_tui.scores.objects import DECIMALS, NEUTRAL_SCORE, Sentence
from absa_tui.scores.queries import Scores

Columns = Mapping[str, ArrayLike]

_NO_ROWS: Columns = {"sentence": []}
LONGEST_SPAN = np.iinfo(np.uint16).max  # no span may end further into its sentence
_REVIEWS_AT_ONCE = 50_000  # to bound the temporary arrays


def from_columns(
    *,
    language: ArrayLike,
    predicted: ArrayLike,
    sentences: Columns,
    mentions: Columns,
    opinions: Columns,
    incidents: Columns | None = None,
) -> Scores:
    """Each table by the column names that `Scores` shows, its rows in order of review and sentence.

    `sentences` need `review`, and the others `sentence`. `predicted` is [reviews, attributes],
    and is ignored for a review without sentences.
    """
    predicted = np.asarray(predicted, float)
    reviews = unread_reviews(*predicted.shape)
    owners = np.asarray(sentences["review"], np.int64)
    reviews["language"] = language
    reviews["sentences"] = np.bincount(owners, minlength=len(reviews))
    scored = reviews["sentences"] > 0
    reviews["predicted"][scored] = predicted[scored].round(DECIMALS)

    firsts = bounds(reviews["sentences"])
    tables = {"reviews": reviews, "sentences": _records("sentences", sentences, len(owners))}
    given = {"mentions": mentions, "opinions": opinions, "incidents": incidents or _NO_ROWS}
    for name, columns in given.items():
        sentence = np.asarray(columns["sentence"], np.int64)
        reviews[name] = np.bincount(owners[sentence], minlength=len(reviews))
        place = sentence - firsts[owners[sentence]]
        tables[name] = _records(name, {**columns, "place": place}, len(sentence))
    return Scores(tables)


def _records(table: str, columns: Columns, count: int) -> Records:
    records = np.zeros(count, PARTS[table])
    if count:
        for name in records.dtype.names or ():
            is_float = records[name].dtype.kind == "f"
            values = columns[name]
            records[name] = np.asarray(values, float).round(DECIMALS) if is_float else values
    return records


def from_sentences(
    reviews: Sequence[Sequence[Sentence]],
    attributes: int,
    predicted: ArrayLike = NEUTRAL_SCORE,
    language: ArrayLike = b"en",
) -> Scores:
    """The reverse of `Scores.by_review`. `predicted` broadcasts to [reviews, attributes]."""
    flat = [sentence for review in reviews for sentence in review]

    def columns(table: str) -> Columns:
        found: dict[str, list[Any]] = {"sentence": []}
        for index, sentence in enumerate(flat):
            for part in getattr(sentence, table):
                for name, value in {"sentence": index, **vars(part)}.items():
                    found.setdefault(name, []).append((0, 0) if value is None else value)
        return found

    return from_columns(
        language=language,
        predicted=np.broadcast_to(predicted, (len(reviews), attributes)),
        sentences={
            "review": [row for row, review in enumerate(reviews) for _ in review],
            "start": [sentence.start for sentence in flat],
            "end": [sentence.end for sentence in flat],
        },
        mentions=columns("mentions"),
        opinions=columns("opinions"),
        incidents=columns("incidents"),
    )


def assemble(parts: Sequence[tuple[Indices, Scores]], count: int, attributes: int) -> Scores:
    """Put each part's reviews at its rows. Rows that no part names stay unread."""
    reviews = unread_reviews(count, attributes)
    for rows, part in parts:
        reviews[rows] = part.stored()["reviews"]
    tables = {"reviews": reviews}
    for name, dtype in PARTS.items():
        firsts = bounds(reviews[name])
        tables[name] = np.empty(firsts[-1], dtype)
        for rows, part in parts:
            counts, records = part.stored()["reviews"][name].astype(np.int64), part.stored()[name]
            edges = bounds(counts)
            for start in range(0, len(rows), _REVIEWS_AT_ONCE):
                some = slice(start, start + _REVIEWS_AT_ONCE)
                places = ranges(firsts[rows[some]], counts[some])
                tables[name].put(places, records[edges[start] :][: len(places)])
    return Scores(tables)
