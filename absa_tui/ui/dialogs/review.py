"""One whole review, with each sentence's topics and scores."""

from typing import ClassVar

import numpy as np
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from absa_tui.analysis import Analysis
from absa_tui.answers.quotes import Quote
from absa_tui.answers.search import Search
from absa_tui.ui.dialogs.correct import correct_sentence
from absa_tui.ui.dialogs.dialog import Dialog
from absa_tui.ui.drawing.sentences import LEGEND
from absa_tui.ui.drawing.text import line
from absa_tui.ui.session import Session
from absa_tui.ui.widgets.canvas import Paragraph
from absa_tui.ui.widgets.quote_list import Listing, QuoteList


def review_listing(analysis: Analysis, quote: Quote, search: Search | None) -> tuple[Listing, int]:
    """The quote's review, and the quote's place in it. Slow: for a job."""
    sentences = analysis.scores.sentences.of_reviews([quote.review])
    place = int(np.abs(analysis.scores.sentences.start[sentences] - quote.sentence.start).argmin())
    return Listing(analysis, sentences, whole=True, search=search).fetch(place), place


class ReviewDialog(Dialog[None]):
    DEFAULT_CLASSES = "large"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("u", "undo", "undo")]

    def __init__(self, session: Session, listing: Listing, quote: Quote) -> None:
        super().__init__("The whole review")
        self._session, self._quote, self._search = session, quote, listing.search
        self._analysis, self._sentences = listing.analysis, QuoteList()

    def body(self) -> ComposeResult:
        yield self._sentences
        yield Paragraph(line(" ", LEGEND), "legend")

    def on_mount(self) -> None:
        self._session.changed.subscribe(self, lambda _: self._load())
        self._load()

    def _load(self) -> None:
        assert self._session.overview
        newest, quote = self._session.overview.analysis, self._sentences.current or self._quote
        if newest.scores.reviews.is_scored[quote.review]:  # not so while scoring starts afresh
            self._analysis = newest
        analysis = self._analysis
        self.refresh_bindings()
        self.jobs.start(
            "review",
            lambda: review_listing(analysis, quote, self._search),
            lambda found: self._sentences.fill(*found),
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "undo" or self._session.can_undo

    def on_quote_list_correct(self, asked: QuoteList.Correct) -> None:
        correct_sentence(self, self._session, asked.analysis, asked.quote)

    def action_undo(self) -> None:
        self._session.undo()
