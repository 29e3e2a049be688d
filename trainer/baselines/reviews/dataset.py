"""Load rated reviews as the paper filters them, and split them by business."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from absa_tui.analysis.reading import read
from absa_tui.analysis.settings import Settings
from absa_tui.base.arrays import Indices
from absa_tui.base.errors import UserError
from absa_tui.pack import OVERALL
from absa_tui.reviews import ReadOptions, Reviews
from trainer.datasets.example import sentence_key
from trainer.imputation.panel import TRUTH_PREFIX, sub_ratings

PAPER_CATEGORIES = ("value", "location", "service", "cleanliness")
LONGEST = 800  # characters
TEST_SHARE = 0.25  # of the businesses


@dataclass(frozen=True)
class Review:
    text: str
    title: str
    business: int
    ratings: tuple[int, ...]  # one for each category


@dataclass(frozen=True)
class Split:
    categories: tuple[str, ...]  # overall comes first
    train: list[Review]
    test: list[Review]


def ratings_of(reviews: Sequence[Review]) -> Indices:
    return np.array([review.ratings for review in reviews], np.int64)


def _categories(reviews: Reviews, chosen: Sequence[str]) -> list[str]:
    """Those chosen; else the paper's if the files have them; else all that the files have."""
    columns = [name.lower() for name in reviews.column_names]
    rated = [name.removeprefix(TRUTH_PREFIX) for name in columns if name.startswith(TRUTH_PREFIX)]
    usual = PAPER_CATEGORIES if set(PAPER_CATEGORIES) <= set(rated) else rated
    names = [name for name in dict.fromkeys(map(str.lower, chosen or usual)) if name != OVERALL]
    if missing := [name for name in names if name not in rated]:
        raise UserError(f"The reviews have no column {TRUTH_PREFIX}{missing[0]}")
    return names


def read_with_titles(paths: Sequence[Path], options: ReadOptions) -> tuple[Reviews, list[str]]:
    """The reviews without their titles, which the reader would join to the text, and the titles."""
    reviews = read(paths, Settings(options))
    names = {layout.roles["title"] for layout in reviews.summary.layouts if "title" in layout.roles}
    if names:
        untitled = replace(options, columns={**options.columns, "title": ""})
        reviews = read(paths, Settings(untitled))
    titles = [""] * len(reviews)
    for column in map(reviews.column, sorted(names)):
        labels = [*column.labels, ""]
        titles = [title or labels[code] for title, code in zip(titles, column.codes, strict=True)]
    return reviews, titles


def split_reviews(
    reviews: Reviews, titles: Sequence[str], chosen: Sequence[str], limit: int | None, seed: int
) -> Split:
    """Up to `limit` distinct short reviews that have every rating; a business is on one side."""
    categories = _categories(reviews, chosen)
    columns = [sub_ratings(reviews, name) for name in categories]
    ratings = np.floor(np.column_stack([reviews.stars, *columns]) + 0.5)
    rows = np.flatnonzero((ratings >= 1).all(1) & (reviews.lengths <= LONGEST))
    distinct = {}
    for row, body in zip(rows.tolist(), reviews.texts(rows), strict=True):
        text, rated = f"{titles[row]}\n{body}".strip(), tuple(map(int, ratings[row]))
        business = int(reviews.business.codes[row])
        distinct[sentence_key(text)] = Review(text, titles[row], business, rated)

    def draw(key: str) -> bytes:
        """A random order that depends on the item alone, not on its place in the files."""
        return hashlib.blake2b(f"{seed} {key}".encode(), digest_size=8).digest()

    kept = [distinct[key] for key in sorted(distinct, key=draw)[:limit]]
    names = reviews.business.labels
    businesses = sorted({review.business for review in kept}, key=lambda code: draw(names[code]))
    if len(businesses) < 2:
        needs = ", ".join(["stars", *(TRUTH_PREFIX + name for name in categories)])
        raise UserError(
            f"A split by business needs two businesses, and {len(businesses)} has reviews "
            f"of up to {LONGEST} characters with {needs}"
        )
    tested = set(businesses[: max(round(len(businesses) * TEST_SHARE), 1)])
    train = [review for review in kept if review.business not in tested]
    return Split((OVERALL, *categories), train, [r for r in kept if r.business in tested])
