"""How is this one doing?"""

import math
from collections.abc import Callable, Hashable
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from absa_tui.answers.profile import Overview, explain_correction
from absa_tui.answers.quotes import QuoteFilter
from absa_tui.ui.drawing.ratings import ProfileDrawing
from absa_tui.ui.drawing.text import Part, counted, joined, line, number, wrap
from absa_tui.ui.session import Session
from absa_tui.ui.views.view import BUSINESS_KEY, ShowQuotes, View, sideways
from absa_tui.ui.widgets.canvas import Canvas
from absa_tui.ui.widgets.glance import Glance
from absa_tui.ui.widgets.rows import MARGINS, Rows

_GLOSSARY = (
    "vs ★: the rating less what its stars alone predict.  judged: the share of reviews that judge"
    " it.  happy: the corrected share above 3.  scores: reviews giving 1 to 5."
)


class ProfileView(View[int]):
    """The answer is the group's index: everything else is in the overview."""

    NAME, QUESTION = "Profile", "How is this one doing?"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "quotes", "quotes", tooltip="Read the sentences behind this rating"),
        BUSINESS_KEY,
        *sideways("screen.step_business", "next one"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._rows, self._glance = Rows(self.painting(self._row)), Glance()

    def body(self) -> ComposeResult:
        yield Canvas(self.drawing(self._header), "columns")
        yield self._rows
        yield Canvas(self.drawing(self._detail), "notes")
        yield self._glance

    def question(self) -> Hashable:
        return self.session.group

    def work(self, overview: Overview) -> Callable[[], int]:
        group = self.session.group
        return lambda: group

    def update(self) -> None:
        """The attribute in hand can change with no new answer."""
        super().update()
        self._rows.show(len(self.attribute_choices()), self.attribute)
        self.redraw()

    def redraw(self) -> None:
        super().redraw()
        if self.answered:
            self._glance.follow(*self.answered, self._rows.cursor)

    def subject(self) -> Part:
        assert self.answered
        overview, group = self.answered
        facts = counted(overview.analysis.ratings.reviews[group], "review")
        stars = f"{number(overview.stars[group])}★"
        return joined([(f"{facts} · {stars}", "muted"), self.group_name(group)], "  ")

    @property
    def _roomy(self) -> bool:
        return self.size.height >= 2 * self._rows.count + 16

    def _header(self, overview: Overview, group: int, width: int) -> list[Text]:
        return [line(" ", ProfileDrawing(overview, group, width - MARGINS).header())]

    def _row(self, overview: Overview, group: int, row: int, width: int) -> list[Text]:
        return [ProfileDrawing(overview, group, width).row(row)] + [Text()] * self._roomy

    def _detail(self, overview: Overview, group: int, width: int) -> list[Part]:
        analysis, attribute = overview.analysis, self._rows.cursor
        ratings, cell = analysis.ratings, (group, attribute)
        said = [explain_correction(analysis, group, attribute)]
        if not math.isnan(gap := ratings.gap[cell]) and abs(gap) >= 0.05:
            side = "above" if gap > 0 else "below"
            said.append(f"That is {abs(gap):.1f} {side} what its stars alone predict.")
        if ratings.borrowed[cell]:
            said.append("* Its calibration is borrowed, so its bar is wider.")
        sentence = wrap(" ".join(said), width)
        method = f"Method: {analysis.scored.tables.method}."
        glossary = wrap((f"{_GLOSSARY}  {method}", "muted"), width)
        return [
            ("─" * width, "faint"),
            *ProfileDrawing(overview, group, width - 1).methods(attribute),
            *[""] * self._roomy,
            *sentence,
            *[""] * (2 - len(sentence)),
            *glossary * (self.size.height >= self._rows.count + 11 + len(glossary)),
        ]

    def on_rows_moved(self, _: Rows.Moved) -> None:
        self.session.attribute = self._rows.cursor

    def on_resize(self) -> None:
        self._rows.repaint()
        self.redraw()

    def action_quotes(self) -> None:
        self.session.attribute, self.session.everyone = self._rows.cursor, False
        self.post_message(ShowQuotes(QuoteFilter()))
