"""Unlabelled sentences and passages from reviews, cut exactly as the app cuts them."""

import json
from collections.abc import Iterable, Iterator, Set
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from absa_tui.base.arrays import Indices
from absa_tui.reviews import Reviews
from absa_tui.scoring.passages import cut_passages
from absa_tui.scoring.segmenting import Segmenter
from absa_tui.scoring.sides import Sides
from trainer.datasets.example import ANYTHING, Example, Passage
from trainer.datasets.keyed import named_in
from trainer.stages import Stages, digest

_REVIEWS_AT_ONCE = 1000
_LOW_STARS_WEIGHT = 4  # complaints are rarer than praise, and harder


def review_passages(reviews: Reviews, rows: Indices, segmenter: Segmenter) -> Iterator[Passage]:
    """Those of the reviews among `rows` that are in the segmenter's languages."""
    for start in range(0, len(rows), _REVIEWS_AT_ONCE):
        some = rows[start : start + _REVIEWS_AT_ONCE]
        texts = reviews.texts(some)
        found = segmenter.segment(texts, Sides.of(reviews, some))
        columns = (c.tolist() for c in (found.reviews, found.starts, found.ends, found.sides))
        sentences = [
            Example(texts[review][first:last], {}, unlisted=ANYTHING, side=side)
            for review, first, last, side in zip(*columns, strict=True)
        ]
        edges = cut_passages(found.lengths, found.sizes).first_sentences.tolist()
        yield from (tuple(sentences[first:last]) for first, last in pairwise(edges))


def keyed_sentences(
    path: Path, passages: Iterable[Passage], stages: Stages, key: str
) -> list[Example]:
    """The sentences of `passages`, whose digest is `key`, that a labels file names by hashes."""

    def find() -> bytes:
        named = named_in(path, (sentence for passage in passages for sentence in passage))
        return json.dumps(sorted({(one.text, one.side) for one in named})).encode()

    found = json.loads(stages.kept(f"{path.stem}-keyed.json", digest(key, path), find))
    return [Example(text, {}, side=side) for text, side in found]


def sample_reviews(
    reviews: Reviews, count: int, left_out: Set[str], stars: int | None, seed: int
) -> Indices:
    """Rows from all businesses but those `left_out`, favouring low stars and small businesses."""
    codes, names = reviews.business.codes, reviews.business.labels
    weights = np.where(reviews.stars <= 3, _LOW_STARS_WEIGHT, 1) / np.bincount(codes)[codes] ** 0.3
    rows = np.flatnonzero(np.array([name not in left_out for name in names])[codes])
    if stars is not None:
        rows = rows[np.abs(reviews.stars[rows] - stars) <= 0.5]
    return rows[draw(weights[rows], seed)[:count]]


def draw(weights: NDArray[np.floating], seed: int) -> Indices:
    """All rows, in the order of a weighted sample without repeats."""
    return np.argsort(np.random.default_rng(seed).exponential(size=len(weights)) / weights)
