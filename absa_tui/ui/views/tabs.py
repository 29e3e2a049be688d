"""The tabs in their order, the pages that they open, and the marks that they share."""

from typing import Any

from absa_tui.answers import marks
from absa_tui.ui.drawing.sentences import CORRECTED
from absa_tui.ui.in_hand import InHand
from absa_tui.ui.session import Session
from absa_tui.ui.views.brief import BriefView, SitePage
from absa_tui.ui.views.changes import ChangesView
from absa_tui.ui.views.data import DataView
from absa_tui.ui.views.dishes import DishesView
from absa_tui.ui.views.incidents import IncidentsView
from absa_tui.ui.views.problems import ProblemsView
from absa_tui.ui.views.quotes import QuotesView, SentencesPage
from absa_tui.ui.views.ranking import RankingView
from absa_tui.ui.views.topic import TopicPage
from absa_tui.ui.views.trend import TrendView
from absa_tui.ui.views.view import View

TABS: tuple[type[View[Any]], ...] = (
    BriefView,
    RankingView,
    ProblemsView,
    DishesView,
    IncidentsView,
    TrendView,
    ChangesView,
    QuotesView,
    DataView,
)
PAGES: tuple[type[View[Any]], ...] = (SitePage, TopicPage, SentencesPage)

MARKS = (
    ("╺━●━╸", "a rating or share, and the range that it likely lies in"),
    ("│", "the same figure for the rivals, or the others"),
    *marks.MARKS,
    (CORRECTED, "a sentence that you corrected"),
)


class Views:
    """Shows one at a time, and keeps the way back from each drill."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.all = [kind(session) for kind in (*TABS, *PAGES)]
        self.current = self.all[0]
        self._trail: list[tuple[View[Any], InHand]] = []
        for view in self.all:
            view.display = view is self.current

    @property
    def tab(self) -> int:
        """The place of the tab in sight, or of the one that the page was opened from."""
        way = [*(view for view, _ in self._trail), self.current]
        return [TABS.index(type(view)) for view in way if type(view) in TABS][-1]

    @property
    def at_start(self) -> bool:
        return self.current is self.all[0]

    @property
    def can_go_back(self) -> bool:
        return bool(self._trail)

    def show_tab(self, place: int) -> None:
        self._trail.clear()
        self._show(self.all[place])

    def drill(self, name: str, in_hand: InHand) -> None:
        self._trail.append((self.current, self._session.in_hand))
        self._session.in_hand = in_hand
        self._show(next(view for view in self.all if name == view.NAME))

    def go_back(self) -> None:
        view, self._session.in_hand = self._trail.pop()
        self._show(view)

    def _show(self, view: View[Any]) -> None:
        self.current.display = False
        self.current, view.display = view, True
