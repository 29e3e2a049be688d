"""What did guests say? The sentences behind any number."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from absa_tui.analysis import Analysis, Selection
from absa_tui.analysis.selection import in_period
from absa_tui.base.arrays import Indices
from absa_tui.scores import NOT_JUDGED, Sentence

Order = Literal["worst", "best", "newest", "oldest"]

_TEXTS_AT_ONCE = 5000
_CANDIDATES_AT_ONCE = 3000  # sentences
_STEPS = 1000  # into which a point of `expected` is cut for ranking
_LAST = np.iinfo(np.uint16).max  # ranks of 16 bits sort in linear time


@dataclass(frozen=True)
class QuoteFilter:
    group: int | None = None  # an index into the analysis's labels
    attribute: int | None = None  # an index into the pack's attributes
    scores: tuple[int, ...] = ()  # any, if empty; 0 is not judged
    since: date | None = None
    until: date | None = None
    search: str = ""
    unlabelled: bool = False  # whether sentences with no mention count, if any attribute will do
    among: Indices | None = None  # only these sentences, as `addresses` gives them


@dataclass(frozen=True)
class Quote:
    index: int  # of the sentence, in the analysis's scores
    review: int  # its row
    business: str
    date: date | None
    stars: float | None
    text: str
    sentence: Sentence
    corrected: bool


def review_rows(analysis: Analysis, wanted: QuoteFilter) -> Indices:
    """The scored reviews of the wanted group and period that hold the search text."""
    kept = analysis.groups >= 0 if wanted.group is None else analysis.groups == wanted.group
    kept &= in_period(Selection(wanted.since, wanted.until), analysis.reviews.dates)
    if not wanted.search:
        return np.flatnonzero(kept)
    found = np.asarray(analysis.reviews.search([wanted.search]), np.int64)
    return found[kept[found]]


def addresses(analysis: Analysis, sentences: Sequence[int] | Indices) -> Indices:
    """Names for sentences that, unlike their indices, hold while more reviews are scored."""
    rows = analysis.scores.sentences.review[sentences].astype(np.int64)
    return np.asarray(rows << 32 | analysis.scores.sentences.start[sentences])


def sentences_holding(analysis: Analysis, rows: Indices, term: str) -> Indices:
    """Among these reviews' sentences, those where `term` starts, in any letter case."""
    scores, found, term = analysis.scores, [np.empty(0, np.int64)], term.lower()
    for start in range(0, len(rows), _TEXTS_AT_ONCE):
        some = rows[start : start + _TEXTS_AT_ONCE]
        # Dotted İ is the one letter whose lower case is longer.
        texts = [text.replace("İ", "i").lower() for text in analysis.reviews.texts(some)]
        counts, own = scores.reviews.sentence_count[some], scores.sentences.of_reviews(some)
        spans = zip(
            np.repeat(np.array(texts, object), counts),
            scores.sentences.start[own].tolist(),
            (scores.sentences.end[own] + len(term) - 1).tolist(),
            strict=True,
        )
        found.append(own[np.array([t.find(term, a, b) >= 0 for t, a, b in spans], bool)])
    return np.concatenate(found)


def find_quotes(
    analysis: Analysis, wanted: QuoteFilter, order: Order = "worst", enough: int | None = None
) -> Indices:
    """Sentence indices in the order asked for.

    A search may stop at the first `enough` or more, which is quick however common its text is.
    """
    rows = review_rows(analysis, wanted)
    ranks = _ranks(analysis, rows, wanted, best_first=order == "best")
    sentences = analysis.scores.sentences.of_reviews(rows)
    if wanted.attribute is not None or wanted.scores or not wanted.unlabelled:
        sentences = sentences[ranks[sentences] < _LAST]
    if wanted.among is not None:
        sentences = sentences[np.isin(addresses(analysis, sentences), wanted.among)]
    if order in ("worst", "best"):
        sentences = sentences[np.argsort(ranks[sentences], kind="stable")]
    else:
        sentences = by_date(analysis, sentences, newest_first=order == "newest")
    if not wanted.search:
        return sentences

    end = min(_CANDIDATES_AT_ONCE, len(sentences)) if enough else len(sentences)
    while True:
        first = sentences[:end]
        rows = np.flatnonzero(np.bincount(analysis.scores.sentences.review[first]))
        found = first[np.isin(first, sentences_holding(analysis, rows, wanted.search))]
        if end >= len(sentences) or len(found) >= (enough or 0):
            return found
        end *= 4


def whole_reviews(analysis: Analysis, sentences: Indices) -> Indices:
    """Every sentence of the reviews that these are from, in the order that those first appear."""
    rows, firsts = np.unique(analysis.scores.sentences.review[sentences], return_index=True)
    return analysis.scores.sentences.of_reviews(rows[np.argsort(firsts)].astype(np.int64))


def _ranks(
    analysis: Analysis, rows: Indices, wanted: QuoteFilter, *, best_first: bool
) -> NDArray[np.uint16]:
    """Per sentence, where its most extreme wanted mention sorts; `_LAST` if it has none."""
    scores, indices = analysis.scores, analysis.scores.mentions.of_reviews(rows)
    if wanted.attribute is not None:
        indices = indices[scores.mentions.attribute[indices] == wanted.attribute]
    if wanted.scores:
        indices = indices[np.isin(scores.mentions.score[indices], wanted.scores)]
    score, expected = scores.mentions.score[indices], scores.mentions.expected[indices]
    rank = score.astype(np.uint16) * 5 * _STEPS + np.rint(expected * _STEPS).astype(np.uint16)
    rank = np.where(score == NOT_JUDGED, _LAST - 1, _LAST - 2 - rank if best_first else rank)
    ranks = np.full(len(scores.sentences), _LAST, np.uint16)
    np.minimum.at(ranks, scores.mentions.sentence[indices], rank.astype(np.uint16))
    return ranks


def by_date(analysis: Analysis, sentences: Indices, *, newest_first: bool = True) -> Indices:
    """Undated ones come last."""
    dates = analysis.reviews.dates[analysis.scores.sentences.review[sentences]]
    days = np.where(np.isnat(dates), 0, dates.astype(np.int64))
    days = days.max(initial=0) - days if newest_first else days - days.min(initial=0)
    ranks = np.where(np.isnat(dates), _LAST, np.minimum(days, _LAST - 1)).astype(np.uint16)
    return sentences[np.argsort(ranks, kind="stable")]


def quotes(analysis: Analysis, sentences: Sequence[int] | Indices) -> list[Quote]:
    """Texts and scores for a page of sentence indices."""
    scores, reviews, indices = analysis.scores, analysis.reviews, np.asarray(sentences, np.int64)
    rows, owners = np.unique(scores.sentences.review[indices].astype(np.int64), return_inverse=True)
    texts, scored = reviews.texts(rows), scores.sentences_at(indices)
    found = []
    for index, owner, sentence in zip(indices.tolist(), owners.tolist(), scored, strict=True):
        row = int(rows[owner])
        stars = reviews.stars[row]
        found.append(
            Quote(
                index,
                row,
                reviews.business.labels[reviews.business.codes[row]],
                reviews.dates[row].item(),
                None if np.isnan(stars) else round(float(stars), 4),
                texts[owner][sentence.start : sentence.end],
                sentence,
                index in analysis.scored.corrected_sentences,
            )
        )
    return found
