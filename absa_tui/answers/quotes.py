"""What did guests say? The sentences behind any number."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from absa_tui.analysis import Analysis, Selection
from absa_tui.analysis.selection import in_period
from absa_tui.answers.once import once
from absa_tui.answers.polarity import COMPLAINT_SCORES, PRAISE_SCORES
from absa_tui.answers.quote_order import UNRANKED, Order, by_date, sentence_ranks
from absa_tui.answers.search import Search
from absa_tui.answers.table import Row, Table
from absa_tui.base.arrays import Indices
from absa_tui.scores import Place, Sentence

_CANDIDATES_AT_ONCE = 3000  # sentences
_QUOTES_AT_ONCE = 2000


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
    topic: int | None = None  # an index into the pack's topics; `scores` are then its opinions'

    @classmethod
    def of_topic(cls, group: int | None, topic: int, praised: bool) -> "QuoteFilter":
        return cls(group, scores=PRAISE_SCORES if praised else COMPLAINT_SCORES, topic=topic)

    @property
    def is_praise(self) -> bool:
        return self.scores == PRAISE_SCORES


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


@once
def _rows_by_group(analysis: Analysis) -> list[Indices]:
    order = np.argsort(analysis.groups, kind="stable")
    firsts = np.searchsorted(analysis.groups[order], np.arange(len(analysis.labels)))
    return np.split(order, firsts)[1:]


def review_rows(analysis: Analysis, wanted: QuoteFilter) -> Indices:
    """The scored reviews of the wanted group and period that may hold the search text."""
    if wanted.group is None:
        rows = np.flatnonzero(analysis.groups >= 0)
    else:
        rows = _rows_by_group(analysis)[wanted.group]
    if wanted.since or wanted.until:
        rows = rows[in_period(Selection(wanted.since, wanted.until), analysis.reviews.dates[rows])]
    if wanted.search:
        rows = rows[np.isin(rows, analysis.reviews.search(Search(wanted.search).terms))]
    return rows


def addresses(analysis: Analysis, sentences: Sequence[int] | Indices) -> Indices:
    """Names for sentences that, unlike their indices, hold while more reviews are scored."""
    rows = analysis.scores.sentences.review[sentences].astype(np.int64)
    return np.asarray(rows << 32 | analysis.scores.sentences.start[sentences])


def wanted_parts(
    analysis: Analysis, rows: Indices, wanted: QuoteFilter, *, of_opinions: bool
) -> Indices:
    """The indices of these reviews' opinions, or else mentions, on the wanted subject and side."""
    parts = analysis.scores.opinions if of_opinions else analysis.scores.mentions
    indices = parts.of_reviews(rows)
    if wanted.topic is not None:
        indices = indices[analysis.scores.opinions.topic[indices] == wanted.topic]
    elif wanted.attribute is not None:
        indices = indices[parts.attribute[indices] == wanted.attribute]
    return indices[np.isin(parts.score[indices], wanted.scores)] if wanted.scores else indices


def find_quotes(
    analysis: Analysis, wanted: QuoteFilter, order: Order = "telling", enough: int | None = None
) -> Indices:
    """Sentence indices in the order asked for.

    A search may stop at the first `enough` or more, which is quick however common its text is.
    """
    scores, rows = analysis.scores, review_rows(analysis, wanted)
    of_opinions = wanted.topic is not None
    parts = wanted_parts(analysis, rows, wanted, of_opinions=of_opinions)
    sentences, ranks = sentence_ranks(analysis, parts, order, of_opinions=of_opinions)
    if wanted.unlabelled and not (of_opinions or wanted.scores or wanted.attribute is not None):
        every = scores.sentences.of_reviews(rows)
        all_ranks = np.full(len(every), UNRANKED, np.uint16)
        all_ranks[np.searchsorted(every, sentences)] = ranks
        sentences, ranks = every, all_ranks
    if order in ("newest", "oldest"):
        sentences = by_date(analysis, sentences, newest_first=order == "newest")
    else:
        sentences = sentences[np.argsort(ranks, kind="stable")]
    if wanted.among is not None:
        sentences = sentences[np.isin(addresses(analysis, sentences), wanted.among)]
    if not wanted.search:
        return sentences

    search = Search(wanted.search)
    end = min(_CANDIDATES_AT_ONCE, len(sentences)) if enough else len(sentences)
    while True:
        first = sentences[:end]
        rows = np.flatnonzero(np.bincount(scores.sentences.review[first]))
        found = first[np.isin(first, search.sentences(analysis, rows))]
        if end >= len(sentences) or len(found) >= (enough or 0):
            return found
        end *= 4


def whole_reviews(analysis: Analysis, sentences: Indices) -> Indices:
    """Every sentence of the reviews that these are from, in the order that those first appear."""
    rows, firsts = np.unique(analysis.scores.sentences.review[sentences], return_index=True)
    return analysis.scores.sentences.of_reviews(rows[np.argsort(firsts)].astype(np.int64))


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


def highlights(sentence: Sentence, topic: int | None = None) -> Iterator[tuple[Place, int | None]]:
    """The places to mark for one topic or for all: a target with None, opinion words with their
    score. Where two overlap, the later one belongs on top."""
    for opinion in reversed(sentence.opinions):
        if topic in (None, opinion.topic):
            if opinion.target:
                yield opinion.target, None
            if opinion.words:
                yield opinion.words, opinion.score


def quotes_with_ids(analysis: Analysis, sentences: Indices) -> Iterator[tuple[Quote, str]]:
    """Each with its review's id, fetched some at a time."""
    for start in range(0, len(sentences), _QUOTES_AT_ONCE):
        page = quotes(analysis, sentences[start : start + _QUOTES_AT_ONCE])
        yield from zip(page, analysis.reviews.ids([quote.review for quote in page]), strict=True)


def quotes_table(analysis: Analysis, sentences: Indices) -> Table:
    """Any list of sentences, such as the matches of a search."""

    def rows() -> Iterator[Row]:
        topics = analysis.scheme.topics
        for quote, review in quotes_with_ids(analysis, sentences):
            judged = (opinion for opinion in quote.sentence.opinions if opinion.score)
            yield {
                "date": quote.date and quote.date.isoformat(),
                "business": quote.business,
                "review": review,
                "stars": quote.stars,
                "text": quote.text,
                "verdicts": "; ".join(f"{topics[one.topic].name}: {one.score}" for one in judged),
            }

    return Table(("date", "business", "review", "stars", "text", "verdicts"), rows())
