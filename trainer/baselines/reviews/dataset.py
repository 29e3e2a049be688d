"""Load rated reviews as the paper filters them, and split them by business."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from absa_tui.errors import UserError
from absa_tui.ratings import OVERALL
from absa_tui.reviews import Reviews
from absa_tui.scoring.words import Indices
from trainer.datasets.example import sentence_key

PAPER_CATEGORIES = ("value", "location", "service", "cleanliness")
PREFIX = "true_"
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
    rated = [name.removeprefix(PREFIX) for name in columns if name.startswith(PREFIX)]
    usual = PAPER_CATEGORIES if set(PAPER_CATEGORIES) <= set(rated) else rated
    return [name for name in dict.fromkeys(map(str.lower, chosen or usual)) if name != OVERALL]


def _rating_column(reviews: Reviews, name: str) -> list[float]:
    """Sites write 0 or -1 for a rating that was not given."""
    column = reviews.column(name)
    try:
        values = np.array([*column.labels, "nan"], float)
    except ValueError as error:
        raise UserError(f"The column {name} must hold ratings from 1 to 5: {error}") from error
    if (values > 5).any():
        raise UserError(f"The column {name} goes up to {np.nanmax(values):g}, not to 5")
    return list(values[column.codes])


def _titles(reviews: Reviews, rows: Indices) -> list[str]:
    titles = [""] * len(rows)
    for name in {layout.roles.get("title") for layout in reviews.summary.layouts}:
        if name:
            column = reviews.column(name)
            labels = [*column.labels, ""]
            titles = [t or labels[code] for t, code in zip(titles, column.codes[rows], strict=True)]
    return titles


def split_reviews(reviews: Reviews, chosen: Sequence[str], limit: int | None, seed: int) -> Split:
    """Up to `limit` distinct short reviews that have every rating; a business is on one side."""
    categories = _categories(reviews, chosen)
    columns = [_rating_column(reviews, PREFIX + name) for name in categories]
    ratings = np.floor(np.column_stack([reviews.stars, *columns]) + 0.5)
    rows = np.flatnonzero((ratings >= 1).all(1) & (reviews.lengths <= LONGEST))
    fields = reviews.texts(rows), _titles(reviews, rows), reviews.business.codes[rows].tolist()
    distinct = {
        sentence_key(text): Review(text, title, business, tuple(rated))
        for text, title, business, rated in zip(
            *fields, ratings[rows].astype(int).tolist(), strict=True
        )
    }

    def draw(key: str) -> bytes:
        """A random order that depends on the item alone, not on its place in the files."""
        return hashlib.blake2b(f"{seed} {key}".encode(), digest_size=8).digest()

    kept = [distinct[key] for key in sorted(distinct, key=draw)[:limit]]
    names = reviews.business.labels
    businesses = sorted({review.business for review in kept}, key=lambda code: draw(names[code]))
    if len(businesses) < 2:
        needs = ", ".join(["stars", *(PREFIX + name for name in categories)])
        raise UserError(
            f"A split by business needs two businesses, and {len(businesses)} has reviews "
            f"of up to {LONGEST} characters with {needs}"
        )
    tested = set(businesses[: max(round(len(businesses) * TEST_SHARE), 1)])
    train = [review for review in kept if review.business not in tested]
    return Split((OVERALL, *categories), train, [r for r in kept if r.business in tested])
