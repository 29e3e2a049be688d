"""How has it moved?"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from absa_tui.answers.over_time import trend_of
from absa_tui.answers.profile import Overview
from absa_tui.answers.quotes import QuoteFilter
from absa_tui.answers.topic_trend import topic_trend
from absa_tui.ratings import Period
from absa_tui.ui.dialogs.compare import CompareDialog
from absa_tui.ui.drawing.periods import Periods, next_period
from absa_tui.ui.drawing.text import Part, joined, press, spread
from absa_tui.ui.session import Session
from absa_tui.ui.views.chips import AttributeView
from absa_tui.ui.views.navigation import ALL_KEY, BUSINESS_KEY, TOPIC_KEY, sideways
from absa_tui.ui.widgets.canvas import Canvas
from absa_tui.ui.widgets.rows import Rows

_NO_DATES = "These reviews have no dates.", press("9", "see the columns, and choose the date's")


@dataclass(frozen=True)
class Charted:
    wanted: QuoteFilter  # the sentences behind it, of any date
    periods: Periods


class TrendView(AttributeView[Charted]):
    NAME, QUESTION = "Trend", "How has it moved?"
    POOLS = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "quotes", "sentences", tooltip="Read this period's sentences"),
        *sideways("step_chip", "attribute"),
        TOPIC_KEY,
        BUSINESS_KEY,
        Binding("equals_sign", "compare", "compare", tooltip="Compare with the period before"),
        ALL_KEY,
        Binding("s", "period", "period", show=False, tooltip="By quarter, month or year"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._rows = Rows(self.painting(self._row))
        self._chart = Canvas(self.drawing(self._plot), "chart")
        self._period: Period = "quarter"

    def body(self) -> ComposeResult:
        yield self.chip_row()
        with Horizontal():
            yield self._chart
            with Vertical(classes="periods"):
                yield Canvas(self.drawing(self._header), "side")
                yield self._rows
        yield Canvas(self.drawing(self._notes), "notes")

    def _wanted(self) -> QuoteFilter:
        in_hand, group = self.session.in_hand, self.session.scope
        if in_hand.topic is None:
            return QuoteFilter(group, self.attribute)
        return QuoteFilter.of_topic(group, in_hand.topic, in_hand.praised)

    def question(self) -> Hashable:
        return self._wanted(), self._period

    def work(self, overview: Overview) -> Callable[[], Charted]:
        analysis, wanted, period = overview.analysis, self._wanted(), self._period

        def charted() -> Charted:
            if wanted.topic is None:
                ratings = trend_of(analysis, wanted.group, period)
                return Charted(wanted, Periods.of_rating(ratings, wanted.attribute or 0))
            shares = topic_trend(analysis, wanted.group, wanted.topic, period, wanted.is_praise)
            return Charted(wanted, Periods.of_share(shares, wanted.is_praise))

        return charted

    def present(self, overview: Overview, answer: Charted, *, anew: bool) -> None:
        """The cursor stays on its period while the periods are as many."""
        count = len(answer.periods.labels)
        self._rows.show(count, 0 if anew and count != self._rows.count else None)

    def lack(self, answer: Charted) -> Sequence[Part]:
        return () if answer.periods.labels else _NO_DATES

    def subject(self) -> Part:
        assert self.answered
        group = self.answered[1].wanted.group
        return joined([press("s", f"by {self._period}"), self.group_name(group)], "  ")

    @property
    def _point(self) -> int:
        """The list has the newest first."""
        return self._rows.count - 1 - self._rows.cursor

    def _header(self, _: Overview, answer: Charted, width: int) -> list[Text]:
        figure = answer.periods.verb.split()[0] if answer.periods.is_share else "rating"
        return [spread((figure.rjust(13), "muted"), ("reviews ", "muted"), width)]

    def _row(self, _: Overview, answer: Charted, row: int, width: int) -> list[Text]:
        periods, point = answer.periods, self._rows.count - 1 - row
        figure = f"{periods.labels[point]:<9}{periods.worded(periods.values[point]):>4}"
        return [spread(figure, (f"{periods.reviews[point]:,}", "muted"), width)]

    def _plot(self, _: Overview, answer: Charted, width: int) -> list[Part]:
        return answer.periods.chart(self._point, width, self._chart.size.height)

    def _notes(self, _: Overview, answer: Charted, width: int) -> list[Part]:
        if not self._rows.count:
            return []
        hint = press("7", "tells which moves are more than chance")
        return [
            answer.periods.facts(self._point),
            joined([("The band is the likely range.", "muted"), hint], "  "),
        ]

    def action_period(self) -> None:
        self._period = next_period(self._period)
        self.update()

    def action_quotes(self) -> None:
        if self.answered and self._rows.count:
            answer = self.answered[1]
            since, until = answer.periods.days[self._point]
            self.show_sentences(replace(answer.wanted, since=since, until=until))

    def action_compare(self) -> None:
        if self.answered and self._rows.count:
            overview, answer = self.answered
            later = min(max(self._point, 1), self._rows.count - 1)
            points = max(later - 1, 0), later
            days = (answer.periods.days[point] for point in points)
            sides = [
                QuoteFilter(answer.wanted.group, since=first, until=last) for first, last in days
            ]
            CompareDialog(overview.analysis, sides).open(self)
