"""What did guests say?"""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import ClassVar, get_args

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from absa_tui.answers.over_time import Days, describe_days
from absa_tui.answers.polarity import COMPLAINT_SCORES, PRAISE_SCORES
from absa_tui.answers.profile import Overview
from absa_tui.answers.quote_order import Order
from absa_tui.answers.quotes import QuoteFilter, find_quotes, quotes_table, whole_reviews
from absa_tui.answers.search import SEARCH_HINT, Search
from absa_tui.answers.table import Table
from absa_tui.answers.wording import counted
from absa_tui.scores import NOT_JUDGED
from absa_tui.ui.dialogs.dialog import Chooser
from absa_tui.ui.dialogs.selection import period_prompt
from absa_tui.ui.drawing.sentences import LEGEND
from absa_tui.ui.drawing.text import Part, joined, press, spread
from absa_tui.ui.session import Session
from absa_tui.ui.views.chips import AttributeView
from absa_tui.ui.views.navigation import ALL_KEY, BUSINESS_KEY, ShowSentences, sideways
from absa_tui.ui.views.reading import ReadingPanes
from absa_tui.ui.views.searching import SearchLine
from absa_tui.ui.widgets.canvas import Canvas
from absa_tui.ui.widgets.finder import Choice
from absa_tui.ui.widgets.quote_list import Listing, QuoteList, filter_key

_FIRST_MATCHES = 100  # are shown at once, while the rest are counted
_ORDERS: tuple[Order, ...] = get_args(Order)
_SCORES: dict[tuple[int, ...], str] = {
    (): "any score",
    COMPLAINT_SCORES: "complaints",
    PRAISE_SCORES: "praise",
    **{(score,): f"score {score}" for score in range(1, 6)},
    (NOT_JUDGED,): "not judged",
}


class QuotesView(AttributeView[Listing]):
    NAME, QUESTION = "Quotes", "What did guests say?"
    POOLS = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "search", "search", tooltip="Search the reviews' text"),
        *sideways("step_chip", "attribute"),
        BUSINESS_KEY,
        ALL_KEY,
        Binding("tab", "topic", "topic", show=False, tooltip="Choose any topic"),
        Binding(
            "s",
            "order",
            "order",
            show=False,
            tooltip="Telling, worst, best, newest or oldest first",
        ),
        Binding("v", "scores", "scores", show=False, tooltip="Show only some scores"),
        Binding("d", "dates", "dates", show=False, tooltip="Show only some dates"),
        Binding("w", "whole", "whole", show=False, tooltip="Whole reviews, or single sentences"),
        Binding("backspace", "clear", "clear", show=False, tooltip="Clear this tab's filters"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._quotes = QuoteList()
        self._panes = ReadingPanes(session, self._quotes)
        self._search = SearchLine(SEARCH_HINT, self._quotes, self.update)
        self._wanted, self._label, self._whole = QuoteFilter(), "", False
        self._order: Order = "telling"
        self._counting = False

    def body(self) -> ComposeResult:
        yield self.chip_row()
        yield Canvas(self._filters, "filters")
        yield self._search
        yield self._panes
        yield Canvas(lambda _: [LEGEND], "notes")

    def attribute_choices(self) -> list[int | None]:
        return [None, *range(len(self.session.pack.attributes))]

    @property
    def search_text(self) -> str:
        return self._search.value.strip()

    def _filter(self) -> QuoteFilter:
        search, topic = self.search_text, self.session.in_hand.topic
        return replace(
            self._wanted,
            group=self.session.scope,
            attribute=self.attribute if topic is None else None,
            topic=topic,
            search=search,
            unlabelled=self._whole or bool(search) or self._wanted.among is not None,
        )

    def question(self) -> Hashable:
        return filter_key(self._filter()), self._order, self._whole

    def _listing(self, overview: Overview, enough: int | None) -> Callable[[], Listing]:
        analysis, wanted, order, whole = overview.analysis, self._filter(), self._order, self._whole
        named = wanted.group is None or bool(analysis.selection.group_by)
        search, cursor = Search(wanted.search) if wanted.search else None, self._quotes.cursor

        def listing() -> Listing:
            found = find_quotes(analysis, wanted, order, enough)
            found = whole_reviews(analysis, found) if whole else found
            return Listing(analysis, found, whole, named, search).fetch(0, cursor)

        return listing

    def work(self, overview: Overview) -> Callable[[], Listing]:
        self.workers.cancel_group(self, "all matches")
        return self._listing(overview, _FIRST_MATCHES)

    def listed_table(self, overview: Overview) -> Callable[[], Table]:
        """The job that gives every sentence of the list, for export."""
        listing = self._listing(overview, None)
        return lambda: quotes_table(overview.analysis, listing().sentences)

    def present(self, overview: Overview, answer: Listing, *, anew: bool) -> None:
        def complete(listing: Listing) -> None:
            self._fill(listing, None)
            self.redraw()

        self._fill(answer, 0 if anew else None)
        if answer.search and len(answer.sentences) >= _FIRST_MATCHES:
            self._counting = True
            self.jobs.start("all matches", self._listing(overview, None), complete)

    def _fill(self, listing: Listing, cursor: int | None) -> None:
        keys = [press("backspace", "clear the filters", "⌫"), press("a", "look at all together")]
        self._counting = False
        self._panes.fill(listing, cursor, "No sentence matches.", joined(keys))

    def wait(self) -> None:
        """The search line must stay in sight."""
        self._panes.fill(None, 0, ("Searching…", "muted"))

    def subject(self) -> Part:
        assert self.answered
        current = self.answered[0] is self.session.overview
        return self.group_name(self.session.scope) if current else ""

    def _filters(self, width: int) -> list[Text]:
        wanted = self._wanted
        filters = [
            press("backspace", f"“{self._label}”", "⌫") if self._label else "",
            press("s", f"{self._order} first"),
            press("v", _SCORES[wanted.scores]),
            press("d", describe_days(wanted.since, wanted.until) or "any date"),
            press("w", "whole reviews" if self._whole else "sentences"),
        ]
        count = counted(self._quotes.count, "sentence") + ("…" if self._counting else "")
        return [spread(joined(filters, "  "), (count, "muted"), width)]

    def _narrow(self, wanted: QuoteFilter) -> None:
        self._wanted = wanted
        self.update()

    def choose_chip(self, place: int) -> None:
        self._wanted, self._label = replace(self._wanted, among=None), ""
        super().choose_chip(place)

    def action_search(self) -> None:
        if not self.obstacle():
            self._whole = False  # so that each match is in sight
            self._widen()
            self._search.open()
            self.update()

    def _widen(self) -> None:
        """A new search is not held to a subject that came along from another tab."""
        if not self._search.value:
            self.session.in_hand = self.session.in_hand.on_attribute(None)

    def action_order(self) -> None:
        self._order = _ORDERS[(_ORDERS.index(self._order) + 1) % len(_ORDERS)]
        self.update()

    def action_whole(self) -> None:
        self._whole = not self._whole
        self.update()

    def action_scores(self) -> None:
        choices = [Choice(scores, label) for scores, label in _SCORES.items()]
        Chooser[tuple[int, ...]]("Scores", choices).open(
            self, lambda scores: self._narrow(replace(self._wanted, scores=scores))
        )

    def action_dates(self) -> None:
        def chosen(days: Days) -> None:
            self._narrow(replace(self._wanted, since=days[0], until=days[1]))

        period_prompt(self._wanted.since, self._wanted.until, self.session.settings.reading).open(
            self, chosen
        )

    def action_clear(self) -> None:
        self._search.value, self._label = "", ""
        self.session.in_hand = self.session.in_hand.on_attribute(None)
        self._narrow(QuoteFilter())


class SentencesPage(QuotesView):
    """The sentences behind a number. The tab keeps its own filters."""

    NAME = "Sentences"

    def ask(self, asked: ShowSentences) -> None:
        self._wanted, self._label, self._whole = asked.wanted, asked.label, asked.whole
        self._order = "newest" if asked.whole else "telling"
        self._search.value = ""

    def _widen(self) -> None:
        """Here a search is among the sentences that were asked for."""
