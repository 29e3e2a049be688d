"""What did guests say?"""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import ClassVar, get_args

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from absa_tui.answers.over_time import Days, describe_days
from absa_tui.answers.profile import Overview
from absa_tui.answers.quotes import Order, QuoteFilter, find_quotes, whole_reviews
from absa_tui.ui.dialogs.dialog import Chooser
from absa_tui.ui.dialogs.selection import period_prompt
from absa_tui.ui.drawing.text import Part, counted, joined, press, spread
from absa_tui.ui.session import Session
from absa_tui.ui.views.reading import ReadingView
from absa_tui.ui.views.searching import SearchLine
from absa_tui.ui.views.view import ATTRIBUTE_KEYS, BUSINESS_KEY, ShowQuotes
from absa_tui.ui.widgets.canvas import Canvas
from absa_tui.ui.widgets.finder import Choice
from absa_tui.ui.widgets.quote_list import Listing

_FIRST_MATCHES = 100  # are shown at once, while the rest are counted
_ORDERS: tuple[Order, ...] = get_args(Order)
_SCORES: dict[tuple[int, ...], str] = {
    (): "any score",
    (1, 2): "negative",
    (4, 5): "positive",
    **{(score,): f"score {score}" for score in range(1, 6)},
    (0,): "not judged",
}


class QuotesView(ReadingView):
    NAME, QUESTION = "Quotes", "What did guests say?"
    POOLS = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "search", "search", tooltip="Search the reviews' text"),
        *ATTRIBUTE_KEYS,
        BUSINESS_KEY,
        Binding("s", "order", "order", show=False, tooltip="Worst, best, newest or oldest first"),
        Binding("v", "scores", "scores", show=False, tooltip="Show only some scores"),
        Binding("d", "dates", "dates", show=False, tooltip="Show only some dates"),
        Binding("w", "whole", "whole", show=False, tooltip="Whole reviews, or single sentences"),
        Binding("backspace", "clear", "clear", show=False, tooltip="Clear this tab's filters"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._search = SearchLine("Words to find", self.quotes, self.update)
        self._wanted, self._theme, self._whole = QuoteFilter(), "", False
        self._order: Order = "worst"
        self._counting = False

    def body(self) -> ComposeResult:
        yield Canvas(self.attribute_strip, "strip")
        yield Canvas(self._filters, "filters")
        yield self._search
        yield from self.lists()

    def attribute_choices(self) -> list[int | None]:
        return [None, *range(len(self.session.pack.attributes))]

    def ask(self, asked: ShowQuotes) -> None:
        self._wanted, self._theme, self._whole = asked.wanted, asked.label, asked.whole
        self._order = "newest" if asked.whole or asked.label else "worst"
        self._search.value = ""

    def _filter(self) -> QuoteFilter:
        search, group = self._search.value.strip(), self.session.scope
        wanted = replace(self._wanted, unlabelled=self._whole or bool(search))
        return replace(wanted, group=group, attribute=self.attribute, search=search)

    def question(self) -> Hashable:
        wanted = self._filter()
        among = None if wanted.among is None else wanted.among.tobytes()
        return replace(wanted, among=None), among, self._order, self._whole

    def work(
        self, overview: Overview, enough: int | None = _FIRST_MATCHES
    ) -> Callable[[], Listing]:
        analysis, wanted, order, whole = overview.analysis, self._filter(), self._order, self._whole
        named = wanted.group is None or bool(analysis.selection.group_by)
        cursor = self.quotes.cursor

        def listing() -> Listing:
            found = find_quotes(analysis, wanted, order, enough)
            found = whole_reviews(analysis, found) if whole else found
            first = Listing(analysis, found, whole, named, wanted.search).fetch(0)
            return first.fetch(cursor) if cursor else first

        self.workers.cancel_group(self, "all matches")
        return listing

    def present(self, overview: Overview, answer: Listing, *, anew: bool) -> None:
        def complete(listing: Listing) -> None:
            self._fill(listing, None)
            self.redraw()

        self._fill(answer, 0 if anew else None)
        if answer.search and len(answer.sentences) >= _FIRST_MATCHES:
            self._counting = True
            self.jobs.start("all matches", self.work(overview, None), complete)

    def _fill(self, listing: Listing, cursor: int | None) -> None:
        keys = [press("backspace", "clear the filters", "⌫"), press("b", "another business")]
        self._counting = False
        self.quotes.fill(listing, cursor, "No sentence matches.", joined(keys))
        self.show_review()

    def wait(self) -> None:
        """The search line must stay in sight."""
        self.quotes.fill(None, 0, ("Searching…", "muted"))

    def subject(self) -> Part:
        assert self.answered
        current = self.answered[0] is self.session.overview
        return self.group_name(self.session.scope) if current else ""

    def _filters(self, width: int) -> list[Text]:
        wanted = self._wanted
        filters = [
            press("backspace", f"“{self._theme}”", "⌫") if self._theme else "",
            press("s", f"{self._order} first"),
            press("v", _SCORES[wanted.scores]),
            press("d", describe_days(wanted.since, wanted.until) or "any date"),
            press("w", "whole reviews" if self._whole else "sentences"),
        ]
        count = counted(self.quotes.count, "sentence") + "…" * self._counting
        return [spread(joined(filters, "  "), (count, "muted"), width)]

    def _narrow(self, wanted: QuoteFilter) -> None:
        self._wanted = wanted
        self.update()

    def action_attribute(self, attribute: int | None) -> None:
        self._wanted, self._theme = replace(self._wanted, among=None), ""
        super().action_attribute(attribute)

    def action_search(self) -> None:
        if not self.obstacle():
            self._whole = False  # so that each match is in sight
            self._search.open()
            self.update()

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

        period_prompt(self._wanted.since, self._wanted.until).open(self, chosen)

    def action_clear(self) -> None:
        self._search.value, self._theme = "", ""
        self._narrow(QuoteFilter())
