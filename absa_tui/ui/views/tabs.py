"""The tabs in their order, and the marks that they share."""

from typing import Any

from absa_tui.ratings.rating import FEW_MENTIONS
from absa_tui.ui.views.changes import ChangesView
from absa_tui.ui.views.data import DataView
from absa_tui.ui.views.priorities import PrioritiesView
from absa_tui.ui.views.profile import ProfileView
from absa_tui.ui.views.quotes import QuotesView
from absa_tui.ui.views.ranking import RankingView
from absa_tui.ui.views.themes import ThemesView
from absa_tui.ui.views.trend import TrendView
from absa_tui.ui.views.urgent import UrgentView
from absa_tui.ui.views.view import View

TABS: tuple[type[View[Any]], ...] = (
    RankingView,
    ProfileView,
    QuotesView,
    ThemesView,
    PrioritiesView,
    TrendView,
    ChangesView,
    UrgentView,
    DataView,
)

MARKS = (
    ("╺━●━╸", "The corrected rating, from 1 to 5, and its 95% interval"),
    ("▲ ▼", "The whole interval is above, or below, the peers' average"),
    ("?", f"Fewer than {FEW_MENTIONS} reviews judge the attribute"),
    ("*", "The attribute borrows another's calibration, and has wider bars"),
    ("○ ◇ │", "The mean of mentions only; the paper's correction; the peers' average"),
    ("vs ★", "The rating less what the business's stars alone predict"),
    ("judged", "The share of reviews that judge the attribute"),
    ("happy", "The corrected share of reviewers who would give more than 3"),
    ("✎  ⚑", "A sentence that you corrected; one with a watched term"),
)
