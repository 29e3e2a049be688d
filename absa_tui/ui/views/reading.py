"""A list of sentences, and on a wide screen the whole review of the one in hand."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from absa_tui.ui.dialogs.review import ReviewDialog, review_listing
from absa_tui.ui.drawing.text import Part
from absa_tui.ui.jobs import Jobs
from absa_tui.ui.session import Session
from absa_tui.ui.widgets.frame import WIDE
from absa_tui.ui.widgets.quote_list import Listing, QuoteList


class ReadingPanes(Horizontal):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "review", "review", tooltip="Read the whole review")
    ]

    def __init__(self, session: Session, quotes: QuoteList) -> None:
        super().__init__()
        self._session, self._jobs, self._quotes = session, Jobs(self), quotes
        self._review = QuoteList("aside")
        self._review.can_focus = False

    def compose(self) -> ComposeResult:
        yield self._quotes
        yield self._review

    def fill(self, listing: Listing | None, cursor: int | None, *instead: Part) -> None:
        self._quotes.fill(listing, cursor, *instead)
        self._show_review()

    def _show_review(self) -> None:
        listing, quote = self._quotes.listing, self._quotes.current
        has_sentences = bool(listing and self._quotes.count and not listing.whole)
        self._review.display = has_sentences and self.app.size.width >= WIDE
        if self._review.display and listing and quote:
            self._jobs.start(
                "review",
                lambda: review_listing(listing.analysis, quote, listing.search),
                lambda found: self._review.fill(*found),
            )

    def on_rows_moved(self, moved: QuoteList.Moved) -> None:
        if moved.rows is self._quotes:
            self._show_review()

    def on_quote_list_fetched(self) -> None:
        self._show_review()

    def on_resize(self) -> None:
        self._quotes.repaint()
        self._show_review()

    def action_review(self) -> None:
        if self._quotes.listing and (quote := self._quotes.current):
            ReviewDialog(self._session, self._quotes.listing, quote).open(self)
