"""What changed, and when?"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from absa_tui.answers import marks
from absa_tui.answers.changes import CHANGES_METHOD, Change, changes_of, no_changes
from absa_tui.answers.profile import Overview
from absa_tui.ui.drawing.ratings import group_title
from absa_tui.ui.drawing.text import Part, fit, joined, line, press, tabulated
from absa_tui.ui.session import Session
from absa_tui.ui.views.navigation import ALL_KEY, BUSINESS_KEY, DETAILS_KEY
from absa_tui.ui.views.view import View
from absa_tui.ui.widgets.excerpts import Excerpts
from absa_tui.ui.widgets.rows import Rows

_FIGURES, _WHEN, _MOST_WHAT = 15, 10, 44


@dataclass(frozen=True)
class Changed:
    group: int | None
    changes: list[Change]
    instead: str  # what to say if there are none
    elsewhere: int


class ChangesView(View[Changed]):
    NAME, QUESTION = "Changes", "What changed, and when?"
    POOLS = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "quotes", "sentences", tooltip="Read the sentences behind this change"),
        BUSINESS_KEY,
        ALL_KEY,
        DETAILS_KEY,
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._rows, self._excerpts = Rows(self.painting(self._row)), Excerpts()

    def body(self) -> ComposeResult:
        yield self.list_with_excerpts(self._header, self._rows, self._excerpts)

    def question(self) -> Hashable:
        return self.session.scope

    def work(self, overview: Overview) -> Callable[[], Changed]:
        analysis, group = overview.analysis, self.session.scope

        def changed() -> Changed:
            found = changes_of(analysis, group)
            instead = "" if found else no_changes(analysis, group)
            return Changed(group, found, instead, len(changes_of(analysis)) - len(found))

        return changed

    def present(self, overview: Overview, answer: Changed, *, anew: bool) -> None:
        self._rows.show(len(answer.changes), 0 if anew else None)

    def lack(self, answer: Changed) -> Sequence[Part]:
        keys = [self._elsewhere(answer), press("equals_sign", "compare any two periods", "=")]
        return () if answer.changes else (answer.instead, "", joined(keys))

    def _elsewhere(self, answer: Changed) -> Part:
        return press("a", f"{answer.elsewhere:,} elsewhere") if answer.elsewhere else ""

    @property
    def _current(self) -> Change | None:
        changes = self.answered[1].changes if self.answered else []
        return changes[self._rows.cursor] if changes else None

    def redraw(self) -> None:
        super().redraw()
        if self.answered and (change := self._current):
            lead = [(change.sentence, "bold"), (change.detail, "muted")]
            self._excerpts.follow(self.answered[0].analysis, change.wanted, lead)

    def subject(self) -> Part:
        assert self.answered
        return self.group_name(self.answered[1].group)

    def details(self, width: int) -> Sequence[Part]:
        if not (change := self._current):
            return ()
        q = "under 0.001" if change.q < 0.001 else f"{change.q:.3f}"
        facts = [("Periods", change.detail), ("q", q), ("Method", CHANGES_METHOD)]
        return [
            (f"{change.what} at {self.label_of(change.group)}", "bold"),
            *tabulated(facts, width),
        ]

    def _widths(self, answer: Changed, width: int) -> tuple[int, int]:
        """Of the business, where there are several, and of what changed."""
        room = width - _FIGURES - _WHEN
        business = min(room * 2 // 5, _MOST_WHAT) if answer.group is None else 0
        return business, min(room - business, _MOST_WHAT)

    def _header(self, _: Overview, answer: Changed, width: int) -> list[Text]:
        lead = fit(self._elsewhere(answer), sum(self._widths(answer, width)))
        return [line(lead, ("before  after".ljust(_FIGURES) + "  from", "muted"))]

    def _row(self, overview: Overview, answer: Changed, row: int, width: int) -> list[Text]:
        change, (business, what) = answer.changes[row], self._widths(answer, width)
        (before, after), style = change.figures, "level1" if change.worse else "level5"
        arrow = marks.RISING if change.change > 0 else marks.FALLING
        text = line(
            fit(line(fit(group_title(overview, change.group), business - 1), " "), business),
            fit(change.what, what),
            (f"{before:>6}", "muted"),
            (fit(f"  {arrow}{after:>4}", _FIGURES - 6), style),
            (f"  {change.since:%b %Y}", "" if change.ongoing else "muted"),
        )
        return [text]

    def on_rows_moved(self, _: Rows.Moved) -> None:
        if change := self._current:
            in_hand = self.session.in_hand.on_attribute(change.attribute)
            self.session.in_hand = in_hand.on_topic(change.topic, change.measure == "praise")

    def action_quotes(self) -> None:
        if change := self._current:
            self.show_sentences(change.wanted)
