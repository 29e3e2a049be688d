"""Which dishes, people and things do guests name?"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from absa_tui.answers.dishes import Subject, dishes, other_things, staff
from absa_tui.answers.profile import Overview
from absa_tui.answers.quotes import QuoteFilter, addresses
from absa_tui.ui.drawing.bars import meter
from absa_tui.ui.drawing.text import Part, fit, joined, line, press
from absa_tui.ui.session import Session
from absa_tui.ui.views.chips import ChipView
from absa_tui.ui.views.navigation import ALL_KEY, BUSINESS_KEY, sideways
from absa_tui.ui.widgets.excerpts import Excerpts
from absa_tui.ui.widgets.rows import Rows

_LISTS = {"Dishes": dishes, "Staff": staff, "Other things": other_things}
_ENOUGH = 5  # rows, for a list to be shown unasked while another is longer
_COUNT, _LEAST_NAME, _MOST_NAME = 5, 10, 28


@dataclass(frozen=True)
class Named:
    group: int | None
    place: int  # of its list
    subjects: list[Subject]


class DishesView(ChipView[Named]):
    NAME, QUESTION = "Dishes", "Which dishes and people do guests name?"
    POOLS = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "quotes", "sentences", tooltip="Read the sentences that name it"),
        *sideways("step_chip", "list"),
        BUSINESS_KEY,
        Binding("s", "sort", "sort", tooltip="The most complained of first, or the most named"),
        ALL_KEY,
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._rows, self._excerpts = Rows(self.painting(self._row)), Excerpts()
        self._chosen: int | None = None
        self._by_complaints = False
        self._most = self._longest = 1

    def body(self) -> ComposeResult:
        yield self.chip_row()
        yield self.list_with_excerpts(self._header, self._rows, self._excerpts)

    def chip_names(self) -> list[str]:
        return list(_LISTS)

    def chosen_chip(self) -> int:
        if self._chosen is not None:
            return self._chosen
        return self.answered[1].place if self.answered else 0

    def choose_chip(self, place: int) -> None:
        self._chosen = place

    def question(self) -> Hashable:
        return self.session.scope, self._chosen, self._by_complaints

    def work(self, overview: Overview) -> Callable[[], Named]:
        group, chosen, by_complaints = self.session.scope, self._chosen, self._by_complaints

        def named() -> Named:
            lists = []
            for place, subjects_of in enumerate(_LISTS.values()):
                if chosen in (None, place):
                    lists.append(Named(group, place, subjects_of(overview.analysis, group)))
                    if len(lists[-1].subjects) >= _ENOUGH:
                        break
            longest = max(lists, key=lambda one: len(one.subjects))
            if not by_complaints:
                return longest
            return replace(longest, subjects=sorted(longest.subjects, key=lambda s: -s.complaints))

        return named

    def present(self, overview: Overview, answer: Named, *, anew: bool) -> None:
        subjects = answer.subjects
        self._most = max([1, *(max(one.praises, one.complaints) for one in subjects)])
        self._longest = max([_LEAST_NAME, *(len(one.name) for one in subjects)])
        everyone = "" if answer.group is None else press("a", "look at all together")
        instead = ["None is named in more than one review.", everyone]
        self._rows.show(len(subjects), 0 if anew else None, instead)

    def _wanted(self) -> tuple[Subject, QuoteFilter] | None:
        if not (self.answered and self.answered[1].subjects):
            return None
        overview, named = self.answered
        subject = named.subjects[self._rows.cursor]
        among = addresses(overview.analysis, subject.sentences)
        return subject, QuoteFilter(named.group, among=among)

    def redraw(self) -> None:
        super().redraw()
        if self.answered and (found := self._wanted()):
            said = line(f"{found[0].line}.")
            said.stylize("bold", 0, len(found[0].name))
            self._excerpts.follow(self.answered[0].analysis, found[1], [said])
        elif self.answered:
            self._excerpts.follow(self.answered[0].analysis, None)

    def subject(self) -> Part:
        assert self.answered
        return self.group_name(self.answered[1].group)

    def _widths(self, width: int) -> tuple[int, int]:
        """Of the name, and of each side."""
        name = min(self._longest + 1, _MOST_NAME, width // 3)
        return name, (width - name) // 2

    def _header(self, _: Overview, named: Named, width: int) -> list[Text]:
        name, side = self._widths(width)
        titles = " " * name + "   praise".ljust(side) + "   complaints"
        return [line((titles, "muted"))] if named.subjects else []

    def _row(self, _: Overview, named: Named, row: int, width: int) -> list[Text]:
        subject, (name, side) = named.subjects[row], self._widths(width)

        def drawn(count: int, words: list[str], style: str) -> Text:
            figure = (f"{count:,}".rjust(_COUNT), style if count else "faint")
            bar = meter(count / self._most, side // 4, style)
            return fit(line(figure, " ", bar, " ", (joined(words, ", "), "muted")), side)

        return [
            line(
                fit(subject.name, name),
                drawn(subject.praises, subject.praise_words, "level5"),
                drawn(subject.complaints, subject.complaint_words, "level1"),
            )
        ]

    def action_sort(self) -> None:
        self._by_complaints = not self._by_complaints
        self.update()

    def action_quotes(self) -> None:
        if found := self._wanted():
            self.show_sentences(found[1], found[0].name)
