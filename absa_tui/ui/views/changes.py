"""What changed, and is it noise?"""

from collections.abc import Callable, Hashable, Sequence
from typing import ClassVar

import numpy as np
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from absa_tui.answers.over_time import recent_changes
from absa_tui.answers.profile import Overview
from absa_tui.answers.quotes import QuoteFilter
from absa_tui.ratings import Changes
from absa_tui.ratings.changes import FALSE_DISCOVERY_RATE, FEWEST_REVIEWS, WINDOWS
from absa_tui.ui.drawing.bars import Axis, difference_bar, rounded_out
from absa_tui.ui.drawing.ratings import Cell
from absa_tui.ui.drawing.text import Part, counted, fit, interval, joined, line, number, press, wrap
from absa_tui.ui.session import Session
from absa_tui.ui.views.trend import NO_DATES
from absa_tui.ui.views.view import ShowQuotes, View
from absa_tui.ui.widgets.canvas import Canvas
from absa_tui.ui.widgets.rows import MARGINS, Rows

_MONTHS = (None, *WINDOWS)
_ATTRIBUTE, _FIGURES = 13, 21


class ChangesView(View[Changes]):
    NAME, QUESTION = "Changes", "What changed, and is it noise?"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "quotes", "quotes", tooltip="Read the recent sentences"),
        Binding("s", "window", "window", tooltip="Compare the last 3, 6 or 12 months"),
        Binding("equals_sign", "screen.compare", "compare"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._rows = Rows(self.painting(self._row))
        self._months: int | None = None
        self._cells: list[Cell] = []
        self._reach = 1.0

    def body(self) -> ComposeResult:
        yield Canvas(self.drawing(self._header), "columns")
        yield self._rows
        yield Canvas(self.drawing(self._notes), "notes")

    def question(self) -> Hashable:
        return self._months

    def work(self, overview: Overview) -> Callable[[], Changes]:
        months = self._months
        return lambda: recent_changes(overview.analysis, months)

    def present(self, overview: Overview, answer: Changes, *, anew: bool) -> None:
        moved, real = answer.difference, answer.found
        cells = np.argwhere(real)[np.argsort(moved.estimate[real], kind="stable")]
        self._cells = [(group, attribute) for group, attribute in cells.tolist()]
        ends = np.abs(np.r_[0, moved.low[real], moved.high[real]])
        self._reach = rounded_out([0, ends.max()], 0.5, 0, 4)[1]
        verdict = (
            "No change stands out from the noise."
            if np.isfinite(answer.q).any()
            else f"No business has {FEWEST_REVIEWS} reviews in each period, so none was tested."
        )
        keys = joined([press("s", "another window"), press("equals_sign", "compare any two", "=")])
        self._rows.show(len(self._cells), 0 if anew else None, [verdict, keys])

    def lack(self, answer: Changes) -> Sequence[Part]:
        return NO_DATES if np.isnat(answer.recent[0]) else ()

    def subject(self) -> Part:
        assert self.answered
        first, last = self.answered[1].recent
        if np.isnat(first):
            return ""
        months = round(int((last - first).astype(int)) / 30.4)
        return press("s", f"last {counted(months, 'month')}" + " (automatic)" * (not self._months))

    def _widths(self, width: int) -> tuple[int, int]:
        """Of the name and of the bar, which is odd so that zero has a cell."""
        room = width - _ATTRIBUTE - _FIGURES
        name = min(room * 11 // 20, 44)
        return name, (room - name - 1) | 1

    def _header(self, _: Overview, found: Changes, width: int) -> list[Part]:
        name, bar = self._widths(width - MARGINS)
        titles = " " * (1 + name + _ATTRIBUTE) + "before  now  change".ljust(_FIGURES)
        ruler = Axis(-self._reach, self._reach, bar).ruler("+")
        return [line((titles, "muted"), ruler) if self._cells else ""]

    def _row(self, overview: Overview, found: Changes, row: int, width: int) -> list[Text]:
        cell, moved, (name, bar) = self._cells[row], found.difference, self._widths(width)
        change = moved.estimate[cell]
        mark = f"{'▲' if change > 0 else '▼'} {number(change, '+.1f')}"
        text = line(
            fit(overview.analysis.labels[cell[0]], name - 1),
            " ",
            fit(overview.analysis.attributes[cell[1]], _ATTRIBUTE),
            f"{moved.first[cell]:6.1f}{moved.second[cell]:5.1f}  ",
            (fit(mark, _FIGURES - 13), "level5" if change > 0 else "level1"),
            difference_bar(change, moved.low[cell], moved.high[cell], self._reach, bar),
        )
        return [text]

    def _notes(self, _: Overview, found: Changes, width: int) -> list[Part]:
        method = (
            f"{found.recent[0]} to {found.recent[1]} against as long before, source by source. "
            f"{len(self._cells):,} of {counted(int(np.isfinite(found.q).sum()), 'comparison')} "
            f"pass a false-discovery correction at {FALSE_DISCOVERY_RATE:.0%}."
        )
        if not self._cells:
            return [*wrap((method, "muted"), width)]
        cell, moved = self._cells[self._rows.cursor], found.difference
        facts = [
            f"95%: {interval(moved.low[cell], moved.high[cell], '+.2f')}",
            f"{moved.first_reviews[cell]:,} reviews before, {moved.second_reviews[cell]:,} now",
            "q < 0.001" if found.q[cell] < 0.001 else f"q = {found.q[cell]:.3f}",
        ]
        return [joined(facts, (" · ", "faint")), *wrap((method, "muted"), width)]

    def _hold(self) -> None:
        if self.answered and self._cells:
            group, self.session.attribute = self._cells[self._rows.cursor]
            self.session.business = self.answered[0].analysis.labels[group]
            self.session.everyone = False

    def on_rows_moved(self, _: Rows.Moved) -> None:
        self._hold()

    def action_window(self) -> None:
        self._months = _MONTHS[(_MONTHS.index(self._months) + 1) % len(_MONTHS)]
        self.update()

    def action_quotes(self) -> None:
        if self.answered and self._cells:
            self._hold()
            since, until = (day.item() for day in self.answered[1].recent)
            self.post_message(ShowQuotes(QuoteFilter(since=since, until=until)))  # type: ignore[arg-type]
