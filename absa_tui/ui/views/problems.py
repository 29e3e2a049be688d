"""What do we fix first, and what do we do well?"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from absa_tui.analysis import Analysis
from absa_tui.answers.problems import Finding, most_said, no_problems, problems, strengths
from absa_tui.answers.profile import Overview
from absa_tui.ui.dialogs.topics import choose_topic
from absa_tui.ui.drawing.findings import FindingTable, finding_details
from absa_tui.ui.drawing.text import Part, line, press
from absa_tui.ui.session import Session
from absa_tui.ui.views.chips import ChipView
from absa_tui.ui.views.navigation import (
    ALL_KEY,
    BUSINESS_KEY,
    DETAILS_KEY,
    TOPIC_KEY,
    Drill,
    sideways,
)
from absa_tui.ui.widgets.excerpts import Excerpts
from absa_tui.ui.widgets.rows import Rows

Worded = Callable[[Analysis, int | None], str]

# Each list of a group, and what to say if it is empty.
_LISTS: dict[str, tuple[Callable[[Analysis, int | None], list[Finding]], Worded]] = {
    "Problems": (problems, no_problems),
    "Strengths": (strengths, lambda *_: "No strength stands out."),
    "All complaints": (partial(most_said, praised=False), no_problems),
    "All praise": (partial(most_said, praised=True), lambda *_: "No praise comes up twice."),
}


@dataclass(frozen=True)
class FindingList:
    group: int | None
    listed: list[Finding]
    instead: str  # what to say if there are none


class ProblemsView(ChipView[FindingList]):
    NAME, QUESTION = "Problems", "What do we fix first?"
    POOLS = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "open", "open", tooltip="This topic at every site, and its trend"),
        *sideways("step_chip", "list"),
        BUSINESS_KEY,
        TOPIC_KEY,
        ALL_KEY,
        DETAILS_KEY,
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._rows, self._excerpts = Rows(self.painting(self._row)), Excerpts()
        self._chosen = 0

    def body(self) -> ComposeResult:
        yield self.chip_row()
        yield self.list_with_excerpts(self._header, self._rows, self._excerpts)

    def chip_names(self) -> list[str]:
        return list(_LISTS)

    def chosen_chip(self) -> int:
        return self._chosen

    def choose_chip(self, place: int) -> None:
        self._chosen = place

    def question(self) -> Hashable:
        return self.session.scope, self._chosen

    def work(self, overview: Overview) -> Callable[[], FindingList]:
        analysis, group = overview.analysis, self.session.scope
        findings_of, why_none = list(_LISTS.values())[self._chosen]
        return lambda: FindingList(group, findings_of(analysis, group), why_none(analysis, group))

    def present(self, overview: Overview, answer: FindingList, *, anew: bool) -> None:
        instead: list[Part] = [answer.instead, press("slash", "look at any topic", "/")]
        self._rows.show(len(answer.listed), 0 if anew else None, instead)

    @property
    def _current(self) -> Finding | None:
        listed = self.answered[1].listed if self.answered else []
        return listed[self._rows.cursor] if listed else None

    def redraw(self) -> None:
        super().redraw()
        if not self.answered:
            return
        if found := self._current:
            lead: list[Part] = [
                line((found.name, "bold"), f": {found.summary}."),
                (found.interval, "muted"),
            ]
            self._excerpts.follow(self.answered[0].analysis, found.wanted, lead)
        else:
            self._excerpts.follow(self.answered[0].analysis, None)

    def subject(self) -> Part:
        assert self.answered
        return self.group_name(self.answered[1].group)

    def details(self, width: int) -> Sequence[Part]:
        found = self._current
        return finding_details(found, self.label_of(found.group), width) if found else ()

    def _table(self, listed: list[Finding], width: int) -> FindingTable:
        most = max(max(one.high, one.peer_rate) for one in listed)
        longest = max(len(one.name) for one in listed) + len("10 ")
        return FindingTable(width, longest, most, listed[0].praised, listed[0].peers)

    def _header(self, _: Overview, answer: FindingList, width: int) -> list[Text]:
        return [self._table(answer.listed, width).header("")] if answer.listed else []

    def _row(self, _: Overview, answer: FindingList, row: int, width: int) -> list[Text]:
        found = answer.listed[row]
        name = line((f"{row + 1:>2} ", "muted"), found.name)
        return [self._table(answer.listed, width).row(name, found)]

    def on_rows_moved(self, _: Rows.Moved) -> None:
        if found := self._current:
            self.session.in_hand = self.session.in_hand.on_topic(found.topic, found.praised)

    def _open(self, topic: int, praised: bool) -> None:
        self.post_message(Drill("Topic", self.session.in_hand.on_topic(topic, praised)))

    def action_open(self) -> None:
        if found := self._current:
            self._open(found.topic, found.praised)

    def action_topic(self) -> None:
        praised = bool(self._current and self._current.praised)
        choose_topic(self, self.session.scheme, lambda topic: self._open(topic, praised))
