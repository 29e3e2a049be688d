"""The three main tables: ratings, reviews and sentences."""

from collections.abc import Iterator

import numpy as np

from absa_tui.analysis import Analysis
from absa_tui.answers.table import Row, Table, by_attribute, plain
from absa_tui.base.arrays import Indices
from absa_tui.ratings import OVERALL
from absa_tui.scores import SCALE, Mention

_RATING_FIELDS = "mentions mentioned paper paper_se corrected low high satisfied borrowed gap thin"
_REVIEW_FIELDS = "review business stars date text language scores predicted source"
_REVIEWS_AT_ONCE = 2000


def ratings_table(analysis: Analysis) -> Table:
    ratings, rating_only = analysis.ratings, analysis.rating_only
    values = {name: getattr(ratings, name) for name in _RATING_FIELDS.split()}
    return by_attribute(
        analysis.labels,
        analysis.attributes,
        {
            "reviews": ratings.reviews[:, None],
            **values,
            "stars": analysis.stars[:, None],
            "rating_only": np.nan if rating_only is None else rating_only[:, None],
        },
    )


def _pages(analysis: Analysis) -> Iterator[tuple[Indices, list[str], list[str], list[str]]]:
    """The selected reviews, some at a time: rows, ids, businesses, texts."""
    reviews = analysis.reviews
    for start in range(0, len(analysis.rows), _REVIEWS_AT_ONCE):
        rows = analysis.rows[start : start + _REVIEWS_AT_ONCE]
        names = [reviews.business.labels[code] for code in reviews.business.codes[rows].tolist()]
        yield rows, reviews.ids(rows), names, reviews.texts(rows)


def reviews_table(analysis: Analysis) -> Table:
    columns = tuple(_REVIEW_FIELDS.split())
    reviews, rated = analysis.reviews, analysis.attributes
    sources = [*reviews.source.labels, None]

    def rows() -> Iterator[Row]:
        for page, ids, businesses, texts in _pages(analysis):
            records = analysis.scores.reviews[page]
            scores = iter(plain(analysis.scored.evidence.scores[page, :-1]))
            stored = np.roll(records["predicted"], 1, axis=1)
            predicted = iter(plain(np.where(stored > 0, stored / SCALE, np.nan)))
            cells = zip(
                ids,
                businesses,
                plain(reviews.stars[page]),
                plain(reviews.dates[page]),
                texts,
                [language.decode() or None for language in records["language"].tolist()],
                [dict(zip(rated, scores, strict=False)) for _ in page],
                [dict(zip((OVERALL, *rated), predicted, strict=False)) for _ in page],
                [sources[code] for code in reviews.source.codes[page].tolist()],
                strict=True,
            )
            yield from (dict(zip(columns, row, strict=True)) for row in cells)

    return Table(columns, rows())


def describe_mention(mention: Mention, attributes: tuple[str, ...]) -> Row:
    return {
        "attribute": attributes[mention.attribute],
        "score": mention.score or None,
        "expected": mention.expected,
        "confidence": mention.confidence,
        "targets": list(map(list, mention.targets)),
        "opinions": list(map(list, mention.opinions)),
    }


def sentences_table(analysis: Analysis) -> Table:
    attributes = analysis.pack.attributes

    def rows() -> Iterator[Row]:
        for page, *cells in _pages(analysis):
            scored = analysis.scores.take(page).by_review()
            for review, business, text, sentences in zip(*cells, scored, strict=True):
                for one in sentences:
                    yield {
                        "review": review,
                        "business": business,
                        "start": one.start,
                        "end": one.end,
                        "text": text[one.start : one.end],
                        "attributes": [describe_mention(m, attributes) for m in one.mentions],
                    }

    return Table(("review", "business", "start", "end", "text", "attributes"), rows())
