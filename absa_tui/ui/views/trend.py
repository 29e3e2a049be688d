"""How has it moved?"""

from collections.abc import Callable, Hashable, Sequence
from typing import ClassVar

import numpy as np
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from absa_tui.answers.over_time import parse_days, trend_of
from absa_tui.answers.profile import Overview
from absa_tui.answers.quotes import QuoteFilter
from absa_tui.ratings import Period, Trend
from absa_tui.ui.dialogs.compare import CompareDialog, Side
from absa_tui.ui.drawing.chart import Series, band_chart
from absa_tui.ui.drawing.text import Part, counted, interval, joined, line, number, press, spread
from absa_tui.ui.session import Session
from absa_tui.ui.views.view import ATTRIBUTE_KEYS, BUSINESS_KEY, ShowQuotes, View
from absa_tui.ui.widgets.canvas import Canvas
from absa_tui.ui.widgets.rows import Rows

Answer = tuple[int | None, Trend]

NO_DATES = "These reviews have no dates.", press("9", "see the columns, and choose the date's")
_PERIODS: tuple[Period, ...] = ("quarter", "month", "year")


class TrendView(View[Answer]):
    NAME, QUESTION = "Trend", "How has it moved?"
    POOLS = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "quotes", "quotes", tooltip="Read this period's sentences"),
        *ATTRIBUTE_KEYS,
        BUSINESS_KEY,
        Binding("equals_sign", "compare", "compare", tooltip="Compare with the period before"),
        Binding("s", "period", "period", show=False, tooltip="By quarter, month or year"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._rows = Rows(self.painting(self._row))
        self._chart = Canvas(self.drawing(self._plot), "chart")
        self._period: Period = "quarter"

    def body(self) -> ComposeResult:
        yield Canvas(self.attribute_strip, "strip")
        with Horizontal():
            yield self._chart
            with Vertical(classes="periods"):
                yield Canvas(lambda _: [("period  rating    n", "muted")], "side")
                yield self._rows
        yield Canvas(self.drawing(self._notes), "notes")

    def question(self) -> Hashable:
        return self.session.scope, self._period

    def work(self, overview: Overview) -> Callable[[], Answer]:
        group, period = self.session.scope, self._period
        return lambda: (group, trend_of(overview.analysis, group, period))

    def present(self, overview: Overview, answer: Answer, *, anew: bool) -> None:
        self._rows.show(len(answer[1].labels), 0 if anew else None)

    def lack(self, answer: Answer) -> Sequence[Part]:
        return () if answer[1].labels else NO_DATES

    def update(self) -> None:
        super().update()
        self._rows.repaint()

    def subject(self) -> Part:
        assert self.answered
        return joined(
            [press("s", f"by {self._period}"), self.group_name(self.answered[1][0])], "  "
        )

    @property
    def _point(self) -> int:
        """The list has the newest first."""
        return self._rows.count - 1 - self._rows.cursor

    def _row(self, _: Overview, answer: Answer, row: int, width: int) -> list[Text]:
        trend, point = answer[1], self._rows.count - 1 - row
        cell = point, self.attribute or 0
        rating = number(trend.ratings.corrected[cell]) + " ?"[int(trend.ratings.thin[cell])]
        reviews = (f"{trend.ratings.reviews[point]:,}", "muted")
        return [spread(f"{trend.labels[point]:<11}{rating}", reviews, width)]

    def _plot(self, _: Overview, answer: Answer, width: int) -> list[Part]:
        trend, attribute = answer[1], self.attribute or 0
        found = trend.ratings
        known = np.flatnonzero(~np.isnan(found.low[:, attribute]))
        if not len(known):
            return ["", (" No period has anything to rate this by.", "muted")]
        series = Series(
            trend.starts[known].astype(float),
            found.corrected[known, attribute],
            found.low[known, attribute],
            found.high[known, attribute],
            [trend.labels[point] for point in known.tolist()],
        )
        marked = int(np.abs(known - self._point).argmin())
        return [*band_chart(series, marked, width, self._chart.size.height)]

    def _notes(self, _: Overview, answer: Answer, width: int) -> list[Part]:
        trend, cell = answer[1], (self._point, self.attribute or 0)
        if not self._rows.count:
            return []
        found = trend.ratings
        facts: list[Part] = [
            line((trend.labels[cell[0]], "bold"), " ", number(found.corrected[cell], ".2f")),
            f"95%: {interval(found.low[cell], found.high[cell])}",
            counted(found.reviews[cell[0]], "review"),
            counted(found.mentions[cell], "mention"),
        ]
        method = "Each period rests on its own reviews. To tell a change from noise, press =."
        return [joined(facts, (" · ", "faint")), (method, "muted")]

    def action_period(self) -> None:
        self._period = _PERIODS[(_PERIODS.index(self._period) + 1) % len(_PERIODS)]
        self.update()

    def action_quotes(self) -> None:
        if self.answered and self._rows.count:
            since, until = parse_days(self.answered[1][1].labels[self._point])
            self.session.attribute = self.attribute
            self.post_message(ShowQuotes(QuoteFilter(since=since, until=until)))

    def action_compare(self) -> None:
        if self.answered and self._rows.count:
            overview, (group, trend) = self.answered
            points = max(self._point - 1, 0), min(max(self._point, 1), self._rows.count - 1)
            sides = [Side(group, *parse_days(trend.labels[point])) for point in points]
            CompareDialog(overview.analysis, sides).open(self)
