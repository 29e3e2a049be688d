"""What do we fix first?"""

import math
from collections.abc import Callable
from typing import ClassVar

import numpy as np
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from absa_tui.answers.priorities import priorities
from absa_tui.answers.profile import Overview
from absa_tui.answers.quotes import QuoteFilter
from absa_tui.ratings import Drivers
from absa_tui.ui.drawing.bars import Axis, rounded_out
from absa_tui.ui.drawing.text import Part, fit, interval, line, number, wrap
from absa_tui.ui.session import Session
from absa_tui.ui.views.view import BUSINESS_KEY, ShowQuotes, View, sideways
from absa_tui.ui.widgets.canvas import Canvas
from absa_tui.ui.widgets.glance import Glance
from absa_tui.ui.widgets.rows import MARGINS, Rows

_NAME, _GAIN, _FACTS = 16, 8, 22


class PrioritiesView(View[Drivers]):
    NAME, QUESTION = "Fixes", "What do we fix first?"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "quotes", "complaints", tooltip="Read the complaints about this"),
        BUSINESS_KEY,
        *sideways("screen.step_business", "next one"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._rows, self._glance = Rows(self.painting(self._row)), Glance()
        self._group = 0
        self._order: list[int] = []

    def body(self) -> ComposeResult:
        yield Canvas(self.drawing(self._header), "columns")
        yield self._rows
        yield Canvas(self.drawing(self._words), "notes")
        yield self._glance

    def work(self, overview: Overview) -> Callable[[], Drivers]:
        return lambda: priorities(overview.analysis)

    def present(self, overview: Overview, answer: Drivers, *, anew: bool) -> None:
        self._group, self._order = 0, []

    def update(self) -> None:
        super().update()
        if self.answered:
            overview, found = self.answered
            labels, name = overview.analysis.labels, self.session.business
            group = labels.index(name) if name in labels else overview.order[0]
            cursor = None if self._order and group == self._group else 0
            self._group = group
            self._order = np.lexsort((-found.high[group], -found.gain[group])).tolist()
            self._rows.show(len(self._order), cursor)
            self.redraw()

    def redraw(self) -> None:
        super().redraw()
        if self.answered and self._order:
            self._glance.follow(self.answered[0], self._group, self._order[self._rows.cursor])

    def subject(self) -> Part:
        return self.group_name(self._group)

    def _axis(self, found: Drivers, width: int) -> Axis:
        _, most = rounded_out([0.0, 0.1, *found.high[self._group].tolist()], 0.1, 0, 4)
        return Axis(0, most, max(width - _NAME - _GAIN - _FACTS, 8))

    def _header(self, _: Overview, found: Drivers, width: int) -> list[Text]:
        ruler = self._axis(found, width - MARGINS).ruler("+")
        gain = (" " * (_NAME + 1) + "stars".ljust(_GAIN), "muted")
        return [line(gain, ruler, ("     now  best  judged", "muted"))]

    def _row(self, overview: Overview, found: Drivers, row: int, width: int) -> list[Text]:
        cell = self._group, self._order[row]
        gain, low, high = found.gain[cell], found.low[cell], found.high[cell]
        style = "accent" if low > 0 else "muted"
        text = line(
            (f"{row + 1:<2} ", "muted"),
            fit(overview.analysis.attributes[cell[1]], _NAME - 3),
            (fit(number(gain, "+.2f"), _GAIN), "key" if low > 0 else "muted"),
            self._axis(found, width).bar(gain, low, high, style),
            f"{number(found.score[cell]):>8}{number(found.target[cell]):>6}",
            f"{number(found.mention_rate[cell], '.0%'):>8}",
        )
        return [text] + [Text()] * (self.size.height >= 2 * len(self._order) + 9)

    def _words(self, overview: Overview, found: Drivers, width: int) -> list[Part]:
        if not self._order:
            return []
        cell = self._group, self._order[self._rows.cursor]
        name, gain = overview.analysis.attributes[cell[1]], found.gain[cell]
        best = "the best peers'" if found.against_peers else "its own best attribute's"
        if math.isnan(gain):
            said = f"Too few reviews judge {name} to say how it goes with stars."
        elif found.score[cell] >= found.target[cell]:
            said = f"Its text score for {name} already matches {best}: there is no gap to close."
        else:
            said = (
                f"Raising {name} from {found.score[cell]:.1f} to {best} {found.target[cell]:.1f} "
                f"goes with {gain:.2f} more stars on average "
                f"(95%: {interval(found.low[cell], found.high[cell], '.2f')})."
            )
        stars = "reviewers' stars" if found.from_stars else "stars predicted from the text"
        caveat = (
            f"An association, not a promise: from a regression of {stars} on the text's scores. "
            "“now” and “best” are those scores, not corrected ratings."
        )
        return [("─" * width, "faint"), *wrap(said, width), *wrap((caveat, "muted"), width)]

    def on_resize(self) -> None:
        self._rows.repaint()

    def action_quotes(self) -> None:
        if self.answered and self._order:
            self.session.attribute, self.session.everyone = self._order[self._rows.cursor], False
            self.post_message(ShowQuotes(QuoteFilter(scores=(1, 2))))
