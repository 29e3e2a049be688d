"""Every table by the name that `--table` takes."""

from collections.abc import Callable
from functools import partial

from absa_tui.analysis import Analysis
from absa_tui.answers.brief import brief_table
from absa_tui.answers.changes import changes_table
from absa_tui.answers.corrections import corrections_table
from absa_tui.answers.dishes import themes_table
from absa_tui.answers.incidents import urgent_table
from absa_tui.answers.main_tables import (
    opinions_table,
    ratings_table,
    reviews_table,
    sentences_table,
)
from absa_tui.answers.over_time import trend_table
from absa_tui.answers.problems import priorities_table
from absa_tui.answers.profile import profiles_table
from absa_tui.answers.sub_ratings import sub_ratings_table
from absa_tui.answers.table import Table
from absa_tui.answers.topics import topics_table
from absa_tui.base.errors import UserError

TABLES: dict[str, Callable[[Analysis], Table]] = {
    "brief": brief_table,
    "ratings": ratings_table,
    "reviews": reviews_table,
    "sentences": sentences_table,
    "opinions": opinions_table,
    "profiles": profiles_table,
    "topics": topics_table,
    "themes": themes_table,
    "priorities": priorities_table,
    "trend": trend_table,
    "trend-monthly": partial(trend_table, period="month"),
    "changes": changes_table,
    "sub-ratings": sub_ratings_table,
    "urgent": urgent_table,
    "corrections": corrections_table,
}


def table_maker(name: str) -> Callable[[Analysis], Table]:
    if name not in TABLES:
        raise UserError(f"No table '{name}'. Choose one of: {', '.join(TABLES)}.")
    return TABLES[name]
