"""What exactly is wrong?"""

from collections.abc import Callable, Hashable
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from absa_tui.answers.profile import Overview
from absa_tui.answers.quotes import QuoteFilter, addresses
from absa_tui.answers.themes import Theme, themes
from absa_tui.ui.drawing.text import Part, fit, press
from absa_tui.ui.drawing.themes import side_title, theme_line
from absa_tui.ui.session import Session
from absa_tui.ui.views.view import ATTRIBUTE_KEYS, BUSINESS_KEY, ShowQuotes, View
from absa_tui.ui.widgets.canvas import Canvas
from absa_tui.ui.widgets.rows import Rows

_MOST = 50


class ThemesView(View[tuple[int | None, list[Theme]]]):
    NAME, QUESTION = "Themes", "What exactly is wrong, or right?"
    POOLS = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "quotes", "quotes", tooltip="Read this theme's sentences"),
        Binding("tab", "app.focus_next", "other side", tooltip="Criticised or praised"),
        *ATTRIBUTE_KEYS,
        BUSINESS_KEY,
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._lists = [Rows(partial(self._row, praised)) for praised in (False, True)]
        self._shown: list[list[Theme]] = [[], []]

    def body(self) -> ComposeResult:
        yield Canvas(self.attribute_strip, "strip")
        with Horizontal():
            for praised, rows in enumerate(self._lists):
                with Vertical():
                    yield Canvas(partial(self._title, bool(praised)), "side")
                    yield rows

    def attribute_choices(self) -> list[int | None]:
        return [None, *super().attribute_choices()]

    def question(self) -> Hashable:
        return self.session.scope

    def work(self, overview: Overview) -> Callable[[], tuple[int | None, list[Theme]]]:
        group = self.session.scope
        return lambda: (group, themes(overview.analysis, group, _MOST))

    def update(self) -> None:
        """The attribute in hand can change with no new answer."""
        super().update()
        found = self.answered[1][1] if self.answered else []
        for praised, rows in enumerate(self._lists):
            own = [
                t for t in found if t.praised == praised and self.attribute in (None, t.attribute)
            ]
            cursor = None if own[:1] == self._shown[praised][:1] else 0
            self._shown[praised] = own
            rows.show(len(own), cursor, [("Nothing here.", "muted"), press("b", "look at all")])

    def subject(self) -> Part:
        assert self.answered
        return self.group_name(self.answered[1][0])

    def _title(self, praised: bool, width: int) -> list[Text]:
        return [side_title(praised, width - 1)]

    def _row(self, praised: bool, row: int, width: int) -> list[Text]:
        theme = self._shown[praised][row]
        most = max(side[0].reviews for side in self._shown if side)
        named = self.attribute is None and width > 56
        name = fit(self.session.pack.attributes[theme.attribute], 13 * named)
        return [theme_line(theme, most, width, (name, "muted"))]

    def action_quotes(self) -> None:
        praised = self._lists[1].has_focus
        if self.answered and self._shown[praised]:
            theme = self._shown[praised][self._lists[praised].cursor]
            among = addresses(self.answered[0].analysis, theme.sentences)
            label = f"{theme.target}, {'praised' if praised else 'criticised'}"
            self.post_message(ShowQuotes(QuoteFilter(among=among), label))
