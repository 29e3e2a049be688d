"""The main screen: the tabs, and the keys that work on all of them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen

from absa_tui.analysis.settings import Settings
from absa_tui.pack import Pack
from absa_tui.reviews import Reviews
from absa_tui.ui.dialogs.compare import CompareDialog, Side, group_choices
from absa_tui.ui.dialogs.correct import correct_sentence
from absa_tui.ui.dialogs.dialog import Chooser
from absa_tui.ui.dialogs.export import choose_export
from absa_tui.ui.dialogs.help import HelpDialog, explained_keys
from absa_tui.ui.dialogs.model import choose_model
from absa_tui.ui.dialogs.paste import PasteDialog
from absa_tui.ui.dialogs.selection import choose_filter, choose_grouping
from absa_tui.ui.jobs import Jobs
from absa_tui.ui.messages import ShowScreen
from absa_tui.ui.session import Session
from absa_tui.ui.views.quotes import QuotesView
from absa_tui.ui.views.tabs import MARKS, TABS
from absa_tui.ui.views.view import ShowQuotes, View
from absa_tui.ui.widgets.canvas import Canvas
from absa_tui.ui.widgets.frame import status_bar, tab_bar, title_bar
from absa_tui.ui.widgets.key_bar import KeyBar
from absa_tui.ui.widgets.quote_list import QuoteList

_NEED_RATINGS = {"business", "step_business", "compare", "export"}


def _key(key: str, action: str, name: str, meaning: str, *, show: bool = True) -> Binding:
    return Binding(key, action, name, show=show, tooltip=meaning)


class Workbench(Screen[None]):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        *(
            _key(str(index + 1), f"tab({index})", tab.NAME, tab.QUESTION, show=False)
            for index, tab in enumerate(TABS)
        ),
        _key("u", "undo", "undo", "Undo the last correction"),
        _key("x", "export", "export", "Export a report, a workbook or a table"),
        _key("f", "filter", "filter", "Filter the reviews by date or by any column"),
        _key("g", "group", "group", "Group by tier, city or any other column", show=False),
        _key("b", "business", "business", "Choose the business to look at", show=False),
        _key("right_square_bracket", "step_business(1)", "next", "The next business", show=False),
        _key("left_square_bracket", "step_business(-1)", "previous", "The one before", show=False),
        _key("equals_sign", "compare", "compare", "Compare two businesses or periods"),
        _key("p", "paste", "try a review", "Type or paste a review and see it scored"),
        _key("m", "model", "model", "Choose the model"),
        _key("c", "pause", "stop or continue", "Stop scoring, or go on with it", show=False),
        _key("o", "app.open", "open", "Open other files"),
        _key("t", "app.switch_theme", "theme", "Switch between the light and dark themes"),
        _key("q", "app.quit", "quit", "Leave absa-tui"),
        _key("question_mark", "help", "help", "Show every key"),
        _key("escape", "back", "back", "Go back from a number's sentences"),
    ]

    def __init__(
        self, paths: Sequence[Path], settings: Settings, reviews: Reviews, pack: Pack
    ) -> None:
        super().__init__()
        self.session, self._jobs = Session(self, paths, settings, reviews, pack), Jobs(self)
        self.views: list[View[Any]] = [tab(self.session) for tab in TABS]
        self._tab = 0
        self._came_from: int | None = None
        names = [tab.NAME for tab in TABS]
        self._title = Canvas(partial(title_bar, self.session), "title")
        self._tabs = Canvas(lambda width: tab_bar(names, self._tab, width), "tabs")
        self._status = Canvas(partial(status_bar, self.session), "status")

    @property
    def view(self) -> View[Any]:
        return self.views[self._tab]

    def compose(self) -> ComposeResult:
        yield self._title
        yield self._tabs
        for view in self.views:
            view.display = view is self.view
            yield view
        yield self._status
        yield KeyBar()

    def on_mount(self) -> None:
        self.session.changed.subscribe(self, lambda _: self._update())
        self.session.progressed.subscribe(self, lambda _: self._status.redraw())
        self.session.score()
        self._update()

    def on_unmount(self) -> None:
        self.session.stop()

    def _update(self) -> None:
        self.view.update()
        for canvas in (self._title, self._tabs, self._status):
            canvas.redraw()
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        session = self.session
        if action in _NEED_RATINGS:
            return bool(session.overview and session.overview.tally["scored"])
        allowed = {
            "undo": session.can_undo,
            "pause": not session.complete,
            "back": self._came_from is not None,
        }
        return allowed.get(action, True)

    def action_tab(self, index: int, came_from: int | None = None) -> None:
        self.view.display = False
        self._tab, self._came_from = index, came_from
        self.view.display = True
        self._update()

    def action_data(self) -> None:
        self.action_tab(len(TABS) - 1)

    def action_back(self) -> None:
        self.action_tab(self._came_from or 0)

    def on_show_quotes(self, asked: ShowQuotes) -> None:
        view = self.query_one(QuotesView)
        view.ask(asked)
        self.action_tab(self.views.index(view), self._tab)

    def on_quote_list_correct(self, asked: QuoteList.Correct) -> None:
        correct_sentence(self, self.session, asked.analysis, asked.quote)

    def action_undo(self) -> None:
        self.session.undo()

    def action_pause(self) -> None:
        (self.session.stop if self.session.scoring else self.session.score)()
        self._update()

    def action_filter(self) -> None:
        choose_filter(self, self._jobs, self.session)

    def action_group(self) -> None:
        choose_grouping(self, self.session)

    def action_business(self) -> None:
        assert self.session.overview
        labels = self.session.overview.analysis.labels
        choices = group_choices(labels)[0 if self.view.POOLS else 1 :]
        Chooser[int | None]("Business", choices).open(
            self, lambda group: self.session.look_at(None if group is None else labels[group])
        )

    def _neighbour(self, step: int) -> int:
        """Of the group in hand, in the overall ranking."""
        assert self.session.overview
        order: list[int] = self.session.overview.order.tolist()
        return order[(order.index(self.session.group) + step) % len(order)]

    def action_step_business(self, step: int) -> None:
        assert self.session.overview
        self.session.look_at(self.session.overview.analysis.labels[self._neighbour(step)])

    def action_compare(self) -> None:
        assert self.session.overview
        sides = [Side(self._neighbour(0)), Side(self._neighbour(1))]
        CompareDialog(self.session.overview.analysis, sides).open(self)

    def action_export(self) -> None:
        assert self.session.overview
        choose_export(self, self._jobs, self.session.overview.analysis, self.session.paths[0])

    def action_paste(self) -> None:
        PasteDialog(self.session.pack).open(self)

    def action_model(self) -> None:
        session = self.session

        def switch(pack: Pack) -> None:
            settings = replace(session.settings, domain=None, model=pack.folder)
            self.post_message(ShowScreen(Workbench(session.paths, settings, session.reviews, pack)))

        choose_model(self, self._jobs, session.pack, switch)

    def action_help(self) -> None:
        keys = explained_keys(self.app, type(self))
        own = explained_keys(self.app, type(self.view), *map(type, self.view.query(QuoteList)[:1]))
        anywhere = [*keys[len(TABS) :], ("ctrl+p", "Find any command by name")]
        sections = [
            (f"On this tab: {self.view.NAME}", own),
            ("Tabs", keys[: len(TABS)]),
            ("Anywhere", anywhere),
            ("Marks", MARKS),
        ]
        HelpDialog(sections).open(self)
