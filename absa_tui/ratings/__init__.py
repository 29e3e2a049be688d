"""Scored reviews to ratings, with error bars: pure functions over arrays."""

from absa_tui.ratings.difference import Difference
from absa_tui.ratings.evidence import Evidence
from absa_tui.ratings.imputed import Imputed, impute
from absa_tui.ratings.periods import Period
from absa_tui.ratings.rating import Ratings, rate
from absa_tui.ratings.tables import Tables
from absa_tui.ratings.trend import Trend, trend

__all__ = [
    "Difference",
    "Evidence",
    "Imputed",
    "Period",
    "Ratings",
    "Tables",
    "Trend",
    "impute",
    "rate",
    "trend",
]
