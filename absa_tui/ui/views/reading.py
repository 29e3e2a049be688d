"""What the tabs that list sentences share: the list, and the whole review of the one in hand."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from absa_tui.ui.dialogs.review import ReviewDialog, review_listing
from absa_tui.ui.drawing.sentences import LEGEND
from absa_tui.ui.session import Session
from absa_tui.ui.views.view import View
from absa_tui.ui.widgets.canvas import Canvas
from absa_tui.ui.widgets.quote_list import Listing, QuoteList

_WIDE = 130  # cells: from here on the whole review is shown beside the list


class ReadingView(View[Listing]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "review", "review", tooltip="Read the whole review")
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.quotes = QuoteList()
        self._review = QuoteList("aside")
        self._review.can_focus = False

    def lists(self) -> ComposeResult:
        with Horizontal():
            yield self.quotes
            yield self._review
        yield Canvas(lambda _: [LEGEND], "notes")

    def show_review(self) -> None:
        listing, quote = self.quotes.listing, self.quotes.current
        self._review.display = bool(self.size.width >= _WIDE and listing and not listing.whole)
        if self._review.display and listing and quote:
            self.jobs.start(
                "review",
                lambda: review_listing(listing.analysis, quote, listing.search),
                lambda found: self._review.fill(*found),
            )
        elif not self.quotes.count:
            self._review.display = False

    def on_rows_moved(self, moved: QuoteList.Moved) -> None:
        if moved.rows is self.quotes:
            self.show_review()

    def on_quote_list_fetched(self) -> None:
        self.show_review()

    def on_resize(self) -> None:
        self.quotes.repaint()
        self.show_review()

    def action_review(self) -> None:
        if self.quotes.listing and (quote := self.quotes.current):
            ReviewDialog(self.session, self.quotes.listing, quote).open(self)
