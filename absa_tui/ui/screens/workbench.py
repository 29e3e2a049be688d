"""The main screen: the tabs, and the keys that work on all of them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen

from absa_tui.analysis.settings import Settings
from absa_tui.answers.provenance import method_notes
from absa_tui.answers.quotes import QuoteFilter
from absa_tui.pack import Pack
from absa_tui.reviews import Reviews
from absa_tui.ui.dialogs.compare import CompareDialog
from absa_tui.ui.dialogs.correct import correct_sentence
from absa_tui.ui.dialogs.export import choose_export
from absa_tui.ui.dialogs.groups import choose_group
from absa_tui.ui.dialogs.help import details_dialog, explained_keys, help_dialog
from absa_tui.ui.dialogs.model import choose_model
from absa_tui.ui.dialogs.own_topics import edit_own_topics
from absa_tui.ui.dialogs.paste import PasteDialog
from absa_tui.ui.dialogs.selection import choose_filter, choose_grouping
from absa_tui.ui.jobs import Jobs
from absa_tui.ui.messages import ShowScreen
from absa_tui.ui.session import Session
from absa_tui.ui.views.navigation import Drill, ShowSentences
from absa_tui.ui.views.quotes import QuotesView, SentencesPage
from absa_tui.ui.views.reading import ReadingPanes
from absa_tui.ui.views.tabs import MARKS, TABS, Views
from absa_tui.ui.views.view import View
from absa_tui.ui.widgets.canvas import Canvas
from absa_tui.ui.widgets.frame import WIDE, status_bar, tab_bar, title_bar
from absa_tui.ui.widgets.key_bar import KeyBar
from absa_tui.ui.widgets.quote_list import QuoteList

_NEED_RATINGS = {
    "business",
    "everyone",
    "step_business",
    "compare",
    "export",
    "details",
    "own_topics",
}


def _key(key: str, action: str, name: str, meaning: str, *, show: bool = True) -> Binding:
    return Binding(key, action, name, show=show, tooltip=meaning)


class Workbench(Screen[None]):
    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (WIDE, "-wide")]  # noqa: RUF012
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
        _key("a", "everyone", "all", "All businesses together, or the one again", show=False),
        _key("i", "details", "details", "The statistics behind a number", show=False),
        _key("right_square_bracket", "step_business(1)", "next", "The next business", show=False),
        _key("left_square_bracket", "step_business(-1)", "previous", "The one before", show=False),
        _key("equals_sign", "compare", "compare", "Compare two businesses or periods"),
        _key("p", "paste", "try a review", "Type or paste a review and see it scored"),
        _key("n", "own_topics", "own topics", "Follow a topic of your own", show=False),
        _key("m", "model", "model", "Choose the model"),
        _key("c", "pause", "stop or continue", "Stop scoring, or go on with it", show=False),
        _key("o", "app.open", "other files", "Open other files"),
        _key("t", "app.switch_theme", "theme", "Switch between the light and dark themes"),
        _key("q", "app.quit", "quit", "Leave absa-tui"),
        _key("question_mark", "help", "help", "Show every key"),
        _key("escape", "back", "back", "Go back"),
    ]

    def __init__(
        self,
        paths: Sequence[Path],
        settings: Settings,
        reviews: Reviews,
        pack: Pack,
        own_marks: Mapping[str, bool],
    ) -> None:
        super().__init__()
        self.session = Session(
            self, paths, settings, reviews, pack, own_marks, self._show_new_topics
        )
        self._views, self._jobs = Views(self.session), Jobs(self)
        names = [tab.NAME for tab in TABS]
        self._title = Canvas(partial(title_bar, self.session), "title")
        self._tabs = Canvas(lambda width: tab_bar(names, self._views.tab, width), "tabs")
        self._status = Canvas(
            lambda width: status_bar(self.session, width, with_columns=self._views.at_start),
            "status",
        )

    @property
    def view(self) -> View[Any]:
        return self._views.current

    def compose(self) -> ComposeResult:
        yield self._title
        yield self._tabs
        yield from self._views.all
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
            "back": self._views.can_go_back,
        }
        return allowed.get(action, True)

    def action_tab(self, index: int) -> None:
        self._views.show_tab(index)
        self._update()

    def action_data(self) -> None:
        self.action_tab(len(TABS) - 1)

    def action_back(self) -> None:
        self._views.go_back()
        self._update()

    def on_drill(self, asked: Drill) -> None:
        self._views.drill(asked.view, asked.in_hand)
        self._update()

    def on_show_sentences(self, asked: ShowSentences) -> None:
        self.query_one(SentencesPage).ask(asked)
        self._views.drill(SentencesPage.NAME, asked.in_hand)
        self._update()

    def on_quote_list_correct(self, asked: QuoteList.Correct) -> None:
        correct_sentence(self, self.session, asked.analysis, asked.quote)

    def action_undo(self) -> None:
        self.session.undo()

    def action_pause(self) -> None:
        if self.session.scoring:
            self.session.stop()
        else:
            self.session.score()
        self._update()

    def action_filter(self) -> None:
        choose_filter(self, self._jobs, self.session)

    def action_group(self) -> None:
        choose_grouping(self, self.session)

    def action_business(self) -> None:
        assert self.session.overview
        analysis = self.session.overview.analysis

        def chosen(group: int | None) -> None:
            self.session.look_at(None if group is None else analysis.labels[group])

        choose_group(self, analysis, chosen, with_all=self.view.POOLS)

    def action_everyone(self) -> None:
        in_hand = self.session.in_hand
        self.session.in_hand = replace(in_hand, everyone=not in_hand.everyone)
        self._update()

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
        sides = [QuoteFilter(self._neighbour(0)), QuoteFilter(self._neighbour(1))]
        CompareDialog(self.session.overview.analysis, sides).open(self)

    def action_export(self) -> None:
        overview, view = self.session.overview, self.view
        assert overview
        listed = view.listed_table(overview) if isinstance(view, QuotesView) else None
        choose_export(self, self._jobs, overview.analysis, self.session.paths[0], listed)

    def action_paste(self) -> None:
        PasteDialog(self.session.pack).open(self)

    def action_own_topics(self) -> None:
        search = self.view.search_text if isinstance(self.view, QuotesView) else ""
        edit_own_topics(self, self.session, search)

    def _show_new_topics(self, saved: int | None) -> None:
        """The indices of own topics have changed, so none may stay in hand or on the way back."""
        self.session.in_hand = self.session.in_hand.on_topic(None)
        self._views.show_tab(self._views.tab)
        if saved is not None:
            self._views.drill("Topic", self.session.in_hand.on_topic(saved))
        self._update()

    def action_model(self) -> None:
        session = self.session

        def switch(pack: Pack) -> None:
            settings = replace(session.settings, domain=None, model=pack.folder)
            again = Workbench(session.paths, settings, session.reviews, pack, session.own_marks)
            self.post_message(ShowScreen(again))

        choose_model(self, self._jobs, session.pack.folder, switch)

    def action_details(self) -> None:
        assert self.session.overview
        details_dialog(self.view.details, method_notes(self.session.overview.analysis)).open(self)

    def action_help(self) -> None:
        keys = explained_keys(self.app, type(self))
        lists = (ReadingPanes, QuoteList) if self.view.query(ReadingPanes) else ()
        sections = [
            (f"Here: {self.view.NAME}", explained_keys(self.app, type(self.view), *lists)),
            ("Tabs", keys[: len(TABS)]),
            ("Anywhere", [*keys[len(TABS) :], ("ctrl+p", "Find any command by name")]),
            ("Marks", MARKS),
        ]
        help_dialog(sections).open(self)
