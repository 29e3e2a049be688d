"""Any number of sentences, with their texts fetched a page at a time as they come into sight."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.message import Message

from absa_tui.analysis import Analysis
from absa_tui.answers.quotes import Quote, quotes
from absa_tui.base.arrays import Indices
from absa_tui.ui.drawing.sentences import byline, highlighted, labelled
from absa_tui.ui.drawing.text import Part, fit, line
from absa_tui.ui.jobs import Jobs
from absa_tui.ui.widgets.rows import Rows

_REACH = 80  # sentences fetched on each side of one that is wanted
_MOST_KEPT = 5000


@dataclass
class Listing:
    analysis: Analysis
    sentences: Indices
    whole: bool = False  # whether they are whole reviews, one after another
    named: bool = True  # whether to say which business each is about
    search: str = ""
    terms: Mapping[int, str] = field(default_factory=dict)  # to flag, by sentence
    fetched: dict[int, Quote] = field(default_factory=dict)  # by place in `sentences`

    def fetch(self, around: int) -> "Listing":
        """Slow: for a job."""
        start = max(min(around, len(self.sentences)) - _REACH, 0)
        page = quotes(self.analysis, self.sentences[start : start + 2 * _REACH])
        kept = self.fetched if len(self.fetched) < _MOST_KEPT else {}
        self.fetched = kept | dict(enumerate(page, start))
        return self


class QuoteList(Rows):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("e", "correct", "correct", tooltip="Change this sentence's attributes and scores")
    ]

    @dataclass
    class Correct(Message):
        analysis: Analysis
        quote: Quote

    class Fetched(Message):
        """Texts have arrived, so `current` may have changed."""

    def __init__(self, classes: str = "") -> None:
        super().__init__(self._quote, classes)
        self.listing: Listing | None = None
        self._jobs = Jobs(self)
        self._awaited: tuple[Listing, int] | None = None

    def fill(self, listing: Listing | None, cursor: int | None, *instead: Part) -> None:
        self.listing, self.striped = listing, bool(listing and not listing.whole)
        self.show(len(listing.sentences) if listing else 0, cursor, instead)

    @property
    def current(self) -> Quote | None:
        return self.listing.fetched.get(self.cursor) if self.listing else None

    def action_correct(self) -> None:
        if self.listing and self.current:
            self.post_message(self.Correct(self.listing.analysis, self.current))

    def _want(self, listing: Listing) -> None:
        def arrived(_: Listing) -> None:
            self._awaited = None
            self.repaint()
            self.post_message(self.Fetched())

        awaited, cursor = self._awaited, self.cursor
        if not (awaited and awaited[0] is listing and abs(awaited[1] - cursor) < _REACH // 2):
            self._awaited = listing, cursor
            self._jobs.start("texts", lambda: listing.fetch(cursor), arrived)

    def _quote(self, place: int, width: int) -> list[Text]:
        listing = self.listing
        assert listing
        if not (quote := listing.fetched.get(place)):
            if abs(place - self.cursor) < _REACH:
                self._want(listing)
            return [line(("…", "faint"))]
        term = listing.terms.get(quote.index, "")
        words = highlighted(quote.text, quote.sentence, term or listing.search)
        source = byline(quote, named=listing.named)
        words = line(("⚑ " * bool(term), "warning"), words)
        lines = labelled(
            words,
            quote.sentence.mentions,
            listing.analysis.pack.attributes,
            width,
            corrected=quote.corrected,
            confidence=listing.whole,
            source="" if listing.whole else source,
        )
        first = listing.analysis.scores.sentences.firsts[quote.review]
        if not listing.whole or quote.index != first:
            return lines
        rule = line((source or "A review", "accent"), (" " + "─" * width, "faint"))
        rule.truncate(width)
        return [Text()] * bool(place) + [fit(rule, width), *lines]
