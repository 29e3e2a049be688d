"""Files -> one table of reviews."""

from absa_tui.reviews.first import Reviews, parse_date, read_reviews, read_table
from absa_tui.reviews.model import (
    ROLES,
    TIER_NAMES,
    Categories,
    ColumnDoubtError,
    Layout,
    RatingOnly,
    ReadOptions,
    ReadSummary,
)

__all__ = [
    "ROLES",
    "TIER_NAMES",
    "Categories",
    "ColumnDoubtError",
    "Layout",
    "RatingOnly",
    "ReadOptions",
    "ReadSummary",
    "Reviews",
    "parse_date",
    "read_reviews",
    "read_table",
]
