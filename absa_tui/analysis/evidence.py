"""Average each review's sentence scores, which is what the ratings start from."""

import numpy as np
from numpy.typing import NDArray

from absa_tui.pack import Scheme
from absa_tui.ratings import Evidence, Tables
from absa_tui.ratings.arrays import ratio
from absa_tui.reviews import Reviews
from absa_tui.scores import NOT_JUDGED, Scores

_BLOCK = 50_000  # reviews at a time, to bound the temporary arrays
_MOST_SOURCES = 12  # the rarer ones count as one


def gather_evidence(reviews: Reviews, scores: Scores, scheme: Scheme, tables: Tables) -> Evidence:
    """One row per review. Those with no sentences were not scored, and must be left out."""
    attributes = scheme.attributes
    shape = (len(reviews), len(attributes))
    counts = np.zeros(shape, np.int16)
    whole, expected = np.empty(shape, np.float32), np.empty(shape, np.float32)
    mentions = scores.mentions
    for start in range(0, len(reviews), _BLOCK):
        edges = mentions.firsts[start : start + _BLOCK + 1]
        rows, size = slice(start, start + _BLOCK), (len(edges) - 1) * len(attributes)
        own = slice(edges[0], edges[-1])
        judged = mentions.score[own] != NOT_JUDGED
        owners = np.repeat(np.arange(len(edges) - 1), np.diff(edges))
        cells = (owners * len(attributes) + mentions.attribute[own])[judged]
        number = np.bincount(cells, minlength=size)
        counts[rows].flat[:] = np.minimum(number, np.iinfo(np.int16).max)
        for means, values in ((whole, mentions.score), (expected, mentions.expected)):
            means[rows].flat[:] = ratio(np.bincount(cells, values[own][judged], size), number)
    return Evidence(
        scheme,
        reviews.keys,
        reviews.stars,
        reviews.tiers,
        _sources(reviews),
        scores.reviews.sentence_count,
        counts,
        whole,
        expected,
        np.ascontiguousarray(scores.reviews.predicted),
        _sub_ratings(reviews, tables),
    )


def _sources(reviews: Reviews) -> NDArray[np.int8]:
    """Numbered from the commonest. Reviews of no known source have one of their own."""
    codes = reviews.review_site.codes + 1
    ranks = np.argsort(np.argsort(-np.bincount(codes), kind="stable"))
    return np.minimum(ranks[codes], _MOST_SOURCES - 1).astype(np.int8)


def _sub_ratings(reviews: Reviews, tables: Tables) -> NDArray[np.float32]:
    """For each rated attribute, the mean of those that go by one of its names."""
    sums, counts = np.zeros((2, len(reviews), len(tables.attributes)), np.float32)
    for column, attribute in enumerate(tables.attributes):
        names = {_plain(name) for name in (attribute, *tables.sub_rating_names.get(attribute, ()))}
        for subject, given in reviews.sub_ratings.items():
            if _plain(subject) in names:
                sums[:, column] += np.nan_to_num(given)
                counts[:, column] += ~np.isnan(given)
    return ratio(sums, counts).astype(np.float32)


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold().replace("&", "and"))).removesuffix("s")
