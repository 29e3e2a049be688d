"""Any two businesses or periods, and whether they really differ."""

import math
from dataclasses import replace
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from absa_tui.analysis import Analysis
from absa_tui.answers import marks
from absa_tui.answers.over_time import compare, describe_days
from absa_tui.answers.quotes import QuoteFilter
from absa_tui.answers.wording import counted
from absa_tui.ratings import Difference
from absa_tui.ui.dialogs.dialog import Dialog
from absa_tui.ui.dialogs.groups import ALL, choose_group
from absa_tui.ui.dialogs.selection import period_prompt
from absa_tui.ui.drawing.bars import Axis, difference_bar, rounded_out, signed
from absa_tui.ui.drawing.text import Part, fit, interval, line, number, spread, wrap
from absa_tui.ui.jobs import explain
from absa_tui.ui.widgets.canvas import Canvas
from absa_tui.ui.widgets.rows import Rows

_NAME, _FIGURES, _VERDICT = 13, 33, 10


def _verdict(low: float, high: float) -> Part:
    if math.isnan(low):
        return "no data", "muted"
    if low > 0:
        return f"{marks.BETTER} higher", "level5"
    return (f"{marks.WORSE} lower", "level1") if high < 0 else ("unclear", "muted")


class CompareDialog(Dialog[None]):
    DEFAULT_CLASSES = "large"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("b", "business", "business"),
        Binding("enter", "business", show=False),
        Binding("d", "dates", "dates"),
        Binding("tab", "other", "other side", key_display="↑↓"),
    ]

    def __init__(self, analysis: Analysis, sides: list[QuoteFilter]) -> None:
        super().__init__("Compare")
        self._analysis, self._sides = analysis, sides
        self._found: Difference | str = "Working…"
        self._rows = Rows(self._side, "sides")
        self._table = Canvas(self._differences)

    def body(self) -> ComposeResult:
        yield self._rows
        yield self._table

    def on_mount(self) -> None:
        self._compare()

    def _compare(self) -> None:
        first, second = self._sides
        self._show("Working…")
        self.jobs.start(
            "compare",
            lambda: compare(self._analysis, first, second),
            self._show,
            lambda error: self._show(explain(error)),
        )

    def _show(self, found: Difference | str) -> None:
        self._found = found
        self._rows.show(len(self._sides))
        self._table.redraw()

    def _side(self, row: int, width: int) -> list[Text]:
        side, found = self._sides[row], self._found
        name = ALL if side.group is None else self._analysis.labels[side.group]
        facts = describe_days(side.since, side.until) or "all dates"
        if isinstance(found, Difference):
            facts += (
                f" · {counted((found.first_reviews, found.second_reviews)[row].max(), 'review')}"
            )
        return [spread(line((f"{'AB'[row]}  ", "key"), name), (facts, "muted"), width)]

    def _differences(self, width: int) -> list[Part]:
        found = self._found
        if isinstance(found, str):
            return [*wrap((found, "muted"), width)]
        reach = rounded_out([0, *abs(found.low), *abs(found.high)], 0.5, 0, 4)[1]
        room = width - _NAME - _FIGURES - _VERDICT
        bar = room if room % 2 else room - 1  # odd, so that zero has a cell
        titles = " " * _NAME + "  A    B  B − A  likely".ljust(_FIGURES)
        lines: list[Part] = [line((titles, "muted"), Axis(-reach, reach, bar).ruler(signed))]
        for index, name in enumerate(self._analysis.attributes):
            estimate, low, high = found.estimate[index], found.low[index], found.high[index]
            figures = f"{number(found.first[index]):>3}{number(found.second[index]):>5}"
            span = (f"{interval(low, high, '+.2f'):<{_FIGURES - 17}}", "muted")
            lines.append(
                line(
                    fit(name, _NAME),
                    f"{figures}{number(estimate, '+.2f'):>7}  ",
                    span,
                    difference_bar(estimate, low, high, reach, bar),
                    "  ",
                    _verdict(low, high),
                )
            )
        note = "Where nothing really differs, 1 row in 20 still stands out by chance."
        if self._sides[0].group == self._sides[1].group:
            note += " The mix of sources is evened out, as in Trend."
        return [*lines, "", *wrap((note, "muted"), width)]

    def _change(self, side: QuoteFilter) -> None:
        self._sides[self._rows.cursor] = side
        self._compare()

    def action_other(self) -> None:
        self._rows.go(1 - self._rows.cursor)

    def action_business(self) -> None:
        side = self._sides[self._rows.cursor]
        choose_group(self, self._analysis, lambda group: self._change(replace(side, group=group)))

    def action_dates(self) -> None:
        side = self._sides[self._rows.cursor]
        period_prompt(side.since, side.until, self._analysis.scored.reading).open(
            self, lambda days: self._change(replace(side, since=days[0], until=days[1]))
        )
