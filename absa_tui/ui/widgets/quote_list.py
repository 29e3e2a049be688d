"""Any number of sentences, with their texts fetched a page at a time as they come into sight."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.message import Message

from absa_tui.analysis import Analysis
from absa_tui.answers.quotes import Quote, QuoteFilter, quotes
from absa_tui.answers.search import Search
from absa_tui.base.arrays import Indices
from absa_tui.ui.drawing.sentences import byline, captioned, highlighted, verdicts
from absa_tui.ui.drawing.text import Part, line, rule
from absa_tui.ui.jobs import Jobs
from absa_tui.ui.widgets.rows import Rows

_REACH = 80  # sentences fetched on each side of one that is wanted
_MOST_KEPT = 5000


def filter_key(wanted: QuoteFilter) -> Hashable:
    """To tell two filters apart, which their arrays of addresses do not allow."""
    return replace(wanted, among=None), None if wanted.among is None else wanted.among.tobytes()


@dataclass
class Listing:
    analysis: Analysis
    sentences: Indices
    whole: bool = False  # whether they are whole reviews, one after another
    named: bool = True  # whether to say which business each is about
    search: Search | None = None
    fetched: dict[int, Quote] = field(default_factory=dict)  # by place in `sentences`

    def fetch(self, *places: int) -> "Listing":
        """The texts around these. Slow: for a job."""
        kept = self.fetched if len(self.fetched) < _MOST_KEPT else {}
        for start in {max(min(place, len(self.sentences)) - _REACH, 0) for place in places}:
            page = quotes(self.analysis, self.sentences[start : start + 2 * _REACH])
            kept = kept | dict(enumerate(page, start))
        self.fetched = kept
        return self


class QuoteList(Rows):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "e", "correct", "correct", tooltip="Change this sentence's topics, scores and incident"
        )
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
        if quote := listing.fetched.get(place):
            return self.quote_lines(listing, quote, place, width)
        if abs(place - self.cursor) < _REACH:
            self._want(listing)
        return [line(("…", "faint"))]

    def quote_lines(self, listing: Listing, quote: Quote, place: int, width: int) -> list[Text]:
        analysis, source = listing.analysis, byline(quote, named=listing.named)
        words = highlighted(quote.text, quote.sentence, listing.search)
        caption = verdicts(quote.sentence, analysis.scheme, corrected=quote.corrected)
        if not listing.whole:
            return captioned(words, caption, source, width)
        lines = captioned(words, caption, "", width)
        if quote.index != analysis.scores.sentences.firsts[quote.review]:
            return lines
        title = rule(width, (source.plain or "A review", "accent"))
        return [Text(), title, *lines] if place else [title, *lines]
