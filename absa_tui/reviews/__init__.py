"""Files -> one table of reviews.

files -> formats -> store -> columns -> values -> assembly -> table; `read` runs them in turn.
"""

from absa_tui.base.read_options import ReadOptions
from absa_tui.reviews.columns.evidence import Opinions
from absa_tui.reviews.files import Source
from absa_tui.reviews.model import (
    ROLES,
    Categories,
    ColumnDoubtError,
    Layout,
    ReadSummary,
    ReviewTraits,
)
from absa_tui.reviews.read import read_reviews
from absa_tui.reviews.saved.choices import forget_columns, remember_columns
from absa_tui.reviews.saved.sites import (
    Site,
    import_sites,
    load_sites,
    merge_sites,
    save_sites,
    split_site,
)
from absa_tui.reviews.small_table import read_table
from absa_tui.reviews.table import Reviews
from absa_tui.reviews.values.dates import parse_date
from absa_tui.reviews.values.own_words import own_words

__all__ = [
    "ROLES",
    "Categories",
    "ColumnDoubtError",
    "Layout",
    "Opinions",
    "ReadOptions",
    "ReadSummary",
    "ReviewTraits",
    "Reviews",
    "Site",
    "Source",
    "forget_columns",
    "import_sites",
    "load_sites",
    "merge_sites",
    "own_words",
    "parse_date",
    "read_reviews",
    "read_table",
    "remember_columns",
    "save_sites",
    "split_site",
]
