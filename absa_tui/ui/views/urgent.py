"""Is anything urgent?"""

from collections.abc import Callable, Hashable
from typing import ClassVar

import numpy as np
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from absa_tui.analysis.watch import StoredWatch
from absa_tui.answers.profile import Overview
from absa_tui.answers.urgent import urgent
from absa_tui.ui.dialogs.watch_list import WatchListDialog
from absa_tui.ui.drawing.text import Part, counted, joined, line, press, spread
from absa_tui.ui.session import Session
from absa_tui.ui.views.reading import ReadingView
from absa_tui.ui.widgets.canvas import Canvas
from absa_tui.ui.widgets.quote_list import Listing


class UrgentView(ReadingView):
    NAME, QUESTION = "Urgent", "Is anything urgent?"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("w", "watch_list", "watch list", tooltip="Edit the terms that are always urgent"),
        Binding("v", "watched", "watched only", show=False, tooltip="Show only watched terms"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._watched_only, self._edits = False, 0

    def body(self) -> ComposeResult:
        yield Canvas(self.drawing(self._summary), "filters")
        yield from self.lists()

    def question(self) -> Hashable:
        return self._watched_only, self._edits

    def work(self, overview: Overview) -> Callable[[], Listing]:
        watched_only, cursor = self._watched_only, self.quotes.cursor

        def listing() -> Listing:
            found = urgent(overview.analysis)
            sentences = found.sentences
            if watched_only:
                sentences = sentences[np.isin(sentences, list(found.terms))]
            return Listing(overview.analysis, sentences, terms=found.terms).fetch(cursor)

        return listing

    def present(self, overview: Overview, answer: Listing, *, anew: bool) -> None:
        calm = "No watched term appears." if self._watched_only else "Nothing is urgent."
        self.quotes.fill(answer, 0 if anew else None, calm, press("w", "edit the watch list"))
        self.show_review()

    def subject(self) -> Part:
        return "all businesses, newest first", "muted"

    def _summary(self, _: Overview, listing: Listing, width: int) -> list[Text]:
        shown = "watched terms only" if self._watched_only else "scored 1, or with a watched term"
        counts: list[Part] = [
            line((f"⚑ {len(listing.terms):,} watched", "warning" if listing.terms else "muted")),
            (counted(len(listing.sentences), "sentence"), "muted"),
        ]
        return [spread(press("v", shown), joined(counts, "  "), width)]

    def action_watched(self) -> None:
        self._watched_only = not self._watched_only
        self.update()

    def action_watch_list(self) -> None:
        def saved(_: None) -> None:
            self._edits += 1
            self.update()

        def save(terms: list[str]) -> None:
            self.jobs.start("saving", lambda: StoredWatch().set_terms(terms), saved, writes=True)

        self.jobs.start(
            "terms",
            lambda: list(StoredWatch().terms),
            lambda now: WatchListDialog(now).open(self, save),
        )
