"""Scored reviews to ratings, with error bars: pure functions over arrays."""

from absa_tui.ratings.changes import Changes, Span, changes
from absa_tui.ratings.difference import Difference, difference
from absa_tui.ratings.evidence import OVERALL, Evidence
from absa_tui.ratings.rating import Ratings, rate
from absa_tui.ratings.tables import Tables
from absa_tui.ratings.trend import Period, Trend, trend

__all__ = [
    "OVERALL",
    "Changes",
    "Difference",
    "Evidence",
    "Period",
    "Ratings",
    "Span",
    "Tables",
    "Trend",
    "changes",
    "difference",
    "rate",
    "trend",
]
