"""Is anything urgent?"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from absa_tui.answers import marks
from absa_tui.answers.incidents import Incidents, incidents, set_handled
from absa_tui.answers.profile import Overview
from absa_tui.answers.quotes import Quote
from absa_tui.answers.search import Search
from absa_tui.ui.dialogs.watch_list import WatchListDialog
from absa_tui.ui.drawing.sentences import byline, captioned, highlighted
from absa_tui.ui.drawing.text import Part, joined, line, press, wrap
from absa_tui.ui.session import Session
from absa_tui.ui.views.navigation import ALL_KEY, BUSINESS_KEY
from absa_tui.ui.views.reading import ReadingPanes
from absa_tui.ui.views.view import View
from absa_tui.ui.widgets.canvas import Canvas
from absa_tui.ui.widgets.quote_list import Listing, QuoteList


@dataclass(frozen=True)
class Reported:
    group: int | None
    shown: Incidents
    listing: Listing
    summary: str
    open_elsewhere: int


class _IncidentList(QuoteList):
    found: Incidents

    def quote_lines(self, listing: Listing, quote: Quote, place: int, width: int) -> list[Text]:
        found, watched = self.found, self.found.watched[place]
        signs = marks.CLUSTER if found.cluster[place] else marks.WATCHED if watched else " "
        if found.handled[place]:
            kind = line((f"{marks.HANDLED} {found.name(place)}, handled", "muted"))
            words = line((quote.text, "muted"))
        else:
            kind = line((f"{signs} {found.name(place)}", "alarm"))
            words = highlighted(quote.text, quote.sentence, Search(f'"{watched or ""}"'))
        title = joined([kind, (found.note(place), "muted")], "  ")
        return [
            *captioned(title, "", byline(quote, named=listing.named), width),
            *(line("  ", wrapped) for wrapped in wrap(words, width - 2)),
        ]


class IncidentsView(View[Reported]):
    NAME, QUESTION = "Incidents", "Is anything urgent?"
    POOLS = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "handled", "handled", tooltip="Mark it as handled, or as open again"),
        BUSINESS_KEY,
        ALL_KEY,
        Binding("v", "hide", "hide handled", tooltip="Hide those that are handled, or show them"),
        Binding("w", "watch_list", "watch list", tooltip="Edit the terms that are always listed"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._list = _IncidentList()
        self._panes = ReadingPanes(session, self._list)
        self._open_only = False

    def body(self) -> ComposeResult:
        yield Canvas(self.drawing(self._summary), "summary")
        yield self._panes

    def question(self) -> Hashable:
        return self.session.scope, self._open_only

    def work(self, overview: Overview) -> Callable[[], Reported]:
        analysis, group = overview.analysis, self.session.scope
        open_only, cursor = self._open_only, self._list.cursor

        def reported() -> Reported:
            found = incidents(analysis, group)
            shown = found.take(~found.handled) if open_only else found
            named = group is None or bool(analysis.selection.group_by)
            listing = Listing(analysis, shown.sentences, named=named).fetch(0, cursor)
            elsewhere = (~incidents(analysis).handled).sum() - (~found.handled).sum()
            return Reported(group, shown, listing, found.summary, int(elsewhere))

        return reported

    def present(self, overview: Overview, answer: Reported, *, anew: bool) -> None:
        self._list.found = answer.shown
        instead = answer.summary, press("w", "add words to watch for")
        self._panes.fill(answer.listing, 0 if anew else None, *instead)

    def subject(self) -> Part:
        assert self.answered
        return self.group_name(self.answered[1].group)

    def _summary(self, _: Overview, answer: Reported, width: int) -> list[Text]:
        parts = [
            answer.summary if len(answer.shown) else "",
            press("v", "show handled") if self._open_only else "",
            press("a", f"{answer.open_elsewhere:,} open elsewhere")
            if answer.open_elsewhere
            else "",
        ]
        return wrap(joined(parts, "  "), width)

    def action_handled(self) -> None:
        if not (self.answered and len(shown := self.answered[1].shown)):
            return
        analysis, row = self.answered[0].analysis, self._list.cursor
        handled = shown.handled[row] = not shown.handled[row]  # on screen at once
        self._list.repaint()
        self._save(lambda: set_handled(analysis, shown, row, handled))

    def _save(self, change: Callable[[], None]) -> None:
        def failed(error: Exception) -> None:
            self.jobs.report(error)
            self.session.note_stored_change()

        self.jobs.start(
            "saving", change, lambda _: self.session.note_stored_change(), failed, writes=True
        )

    def action_hide(self) -> None:
        self._open_only = not self._open_only
        self.update()

    def action_watch_list(self) -> None:
        if not self.session.overview:
            return
        watch = self.session.overview.analysis.watch

        def edit(terms: list[str]) -> None:
            WatchListDialog(terms).open(self, lambda new: self._save(lambda: watch.set_terms(new)))

        self.jobs.start("terms", lambda: list(watch.terms), edit)
