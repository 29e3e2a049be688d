"""The main tables: ratings, reviews, sentences and opinions."""

from collections.abc import Iterator

import numpy as np

from absa_tui.analysis import Analysis
from absa_tui.answers.table import Row, Table, by_attribute, plain
from absa_tui.base.arrays import Indices
from absa_tui.pack import OVERALL, Scheme
from absa_tui.scores import Sentence

_RATING_FIELDS = "mentions mentioned paper paper_se corrected low high satisfied borrowed gap thin"
_REVIEW_FIELDS = "review business stars date text language scores predicted source columns"
_SENTENCE_COLUMNS = ("review", "business", "start", "end", "text")
_OPINION_COLUMNS = ("attribute", "topic", "score", "confidence", "target", "opinion")
_REVIEWS_AT_ONCE = 200  # more would outlive the quick garbage collections, and bring on full ones


def ratings_table(analysis: Analysis) -> Table:
    ratings, rating_only = analysis.estimates, analysis.rating_only
    values = {name: getattr(ratings, name) for name in _RATING_FIELDS.split()}
    return by_attribute(
        analysis.labels,
        analysis.attributes,
        {
            "reviews": ratings.reviews[:, None],
            **values,
            "sub_ratings": ratings.sub_ratings,
            "stars": analysis.stars[:, None],
            "rating_only": np.nan if rating_only is None else rating_only[:, None],
        },
    )


def _pages(
    analysis: Analysis, only: Indices | None
) -> Iterator[tuple[Indices, list[str], list[str], list[str]]]:
    """The selected reviews, or `only` these, some at a time: rows, ids, businesses, texts."""
    reviews, wanted = analysis.reviews, analysis.rows if only is None else only
    for start in range(0, len(wanted), _REVIEWS_AT_ONCE):
        rows = wanted[start : start + _REVIEWS_AT_ONCE]
        names = [reviews.business.labels[code] for code in reviews.business.codes[rows].tolist()]
        yield rows, reviews.ids(rows), names, reviews.texts(rows)


def reviews_table(analysis: Analysis, only: Indices | None = None) -> Table:
    columns = tuple(_REVIEW_FIELDS.split())
    reviews, scheme, read = analysis.reviews, analysis.scheme, analysis.scores.reviews
    overall_first = [scheme.overall, *range(len(scheme.rated))]
    sources = [*reviews.source.labels, None]

    def rows() -> Iterator[Row]:
        for page, ids, businesses, texts in _pages(analysis, only):
            scores = iter(plain(analysis.scored.evidence.scores[page, scheme.rated_columns]))
            predicted = iter(plain(read.predicted[page][:, overall_first]))
            cells = zip(
                ids,
                businesses,
                plain(reviews.stars[page]),
                plain(reviews.dates[page]),
                texts,
                [language.decode() or None for language in read.language[page].tolist()],
                [dict(zip(scheme.rated, scores, strict=False)) for _ in page],
                [dict(zip((OVERALL, *scheme.rated), predicted, strict=False)) for _ in page],
                [sources[code] for code in reviews.source.codes[page].tolist()],
                reviews.other_columns(page),
                strict=True,
            )
            yield from (dict(zip(columns, row, strict=True)) for row in cells)

    return Table(columns, rows())


def _sentences(analysis: Analysis, only: Indices | None) -> Iterator[tuple[Row, Sentence]]:
    """Each selected sentence, after the fields that say where it stands."""
    for page, *cells in _pages(analysis, only):
        scored = analysis.scores.take(page).by_review()
        for review, business, text, sentences in zip(*cells, scored, strict=True):
            for sentence in sentences:
                yield {"review": review, "business": business, **locate(sentence, text)}, sentence


def locate(sentence: Sentence, review_text: str) -> Row:
    start, end = sentence.start, sentence.end
    return {"start": start, "end": end, "text": review_text[start:end]}


def describe_mentions(sentence: Sentence, scheme: Scheme) -> list[Row]:
    return [
        {
            "attribute": scheme.attributes[mention.attribute],
            "score": mention.score or None,
            "expected": mention.expected,
            "confidence": mention.confidence,
            "targets": list(map(list, sentence.targets(mention.attribute))),
            "opinions": list(map(list, sentence.opinion_words(mention.attribute))),
        }
        for mention in sentence.mentions
    ]


def describe_opinions(sentence: Sentence, scheme: Scheme) -> list[Row]:
    return [
        {
            "attribute": scheme.topics[opinion.topic].attribute,
            "topic": scheme.topics[opinion.topic].code,
            "score": opinion.score or None,
            "confidence": opinion.confidence,
            "target": list(opinion.target) if opinion.target else None,
            "opinion": list(opinion.words) if opinion.words else None,
        }
        for opinion in sentence.opinions
    ]


def sentences_table(analysis: Analysis, only: Indices | None = None) -> Table:
    rows = (
        place | {"attributes": describe_mentions(sentence, analysis.scheme)}
        for place, sentence in _sentences(analysis, only)
    )
    return Table((*_SENTENCE_COLUMNS, "attributes"), rows)


def opinions_table(analysis: Analysis, only: Indices | None = None) -> Table:
    rows = (
        place | opinion
        for place, sentence in _sentences(analysis, only)
        for opinion in describe_opinions(sentence, analysis.scheme)
    )
    return Table((*_SENTENCE_COLUMNS, *_OPINION_COLUMNS), rows)
