"""What all tabs share: a heading, an answer worked out in a job, and its states."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.message import Message
from textual.widgets import Input

from absa_tui.answers.profile import Overview
from absa_tui.answers.quotes import QuoteFilter
from absa_tui.ui.dialogs.compare import ALL
from absa_tui.ui.drawing.text import Part, centred, clickable, joined, line, press, spread
from absa_tui.ui.jobs import Jobs, explain
from absa_tui.ui.session import Session
from absa_tui.ui.widgets.canvas import Canvas, Drawn
from absa_tui.ui.widgets.rows import Rows

Answer = TypeVar("Answer")

_PATIENCE = 0.15  # seconds before an answer to another question gives way to "Working"


def sideways(action: str, name: str) -> list[Binding]:
    """The left and right keys, which call `action` with -1 and 1."""
    return [
        Binding("right", f"{action}(1)", name, key_display="←→"),
        Binding("l", f"{action}(1)", show=False),
        Binding("left,h", f"{action}(-1)", show=False),
    ]


ATTRIBUTE_KEYS = sideways("step_attribute", "attribute")
BUSINESS_KEY = Binding("b", "screen.business", "business", tooltip="Choose the business to look at")


@dataclass
class ShowQuotes(Message):
    """The sentences behind a number. The group and attribute are the session's."""

    wanted: QuoteFilter
    label: str = ""  # of `wanted.among`
    whole: bool = False


class View(Vertical, Generic[Answer]):
    NAME: ClassVar[str]
    QUESTION: ClassVar[str]
    POOLS: ClassVar[bool] = False  # whether it can show all groups together
    BINDINGS: ClassVar[list[BindingType]] = []

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.jobs = session, Jobs(self)
        self.answered: tuple[Overview, Answer] | None = None
        self._asked: tuple[Overview, Hashable] | None = None
        self._shown_question: Hashable = None
        self._busy = False
        self._state: Sequence[Part] = ()
        self._state_canvas = Canvas(self._draw_state, "state")
        self._state_canvas.can_focus = True
        self._body = Vertical(classes="body")

    def question(self) -> Hashable:
        """All that the answer depends on, besides the ratings."""
        return None

    def work(self, overview: Overview) -> Callable[[], Answer]:
        """The job that answers the present question."""
        raise NotImplementedError

    def present(self, overview: Overview, answer: Answer, *, anew: bool) -> None:
        """Fit the rows and cursors to a new answer. Nothing is drawn until this returns.

        `anew` is false if only the ratings have changed, and the cursor should stay.
        """

    def lack(self, answer: Answer) -> Sequence[Part]:
        """What to say in the place of an answer that has nothing to show."""
        return ()

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def subject(self) -> Part:
        """What the heading says on the right."""
        return ""

    def compose(self) -> ComposeResult:
        yield Canvas(self._heading, "heading")
        yield self._state_canvas
        with self._body:
            yield from self.body()

    def _heading(self, width: int) -> list[Text]:
        subject = line(self.subject() if self.answered else "")
        subject.truncate(max(width - len(self.QUESTION) - 2, 1), overflow="ellipsis")
        return [spread((self.QUESTION, "bold"), subject, width)]

    def drawing(self, draw: Callable[[Overview, Answer, int], Sequence[Part]]) -> Any:
        """`draw` as a function of the width alone, for a Canvas."""
        return lambda width: draw(*self.answered, width) if self.answered else []

    def painting(self, paint: Callable[[Overview, Answer, int, int], Sequence[Text]]) -> Any:
        """`paint` as a function of the row and the width alone, for Rows."""
        return lambda row, width: paint(*self.answered, row, width) if self.answered else [Text()]

    def redraw(self) -> None:
        for canvas in self.query(Canvas):
            canvas.redraw()

    def on_rows_moved(self, _: Rows.Moved) -> None:
        self.redraw()

    def _take_focus(self) -> None:
        shown, focused = self._state_canvas if self._state else self._body, self.screen.focused
        keeper = self if isinstance(focused, Input) else shown  # typing is never interrupted
        if self.display and not (focused and keeper in focused.ancestors_with_self):
            drawn = shown.walk_children(Drawn, with_self=True)
            self.screen.set_focus(next(widget for widget in drawn if widget.can_focus))

    def say(self, *state: Part) -> None:
        """Show these paragraphs in the place of the answer; with none, show the answer."""
        self._state = state
        self._state_canvas.display, self._body.display = bool(state), not state
        self.redraw()
        self._take_focus()

    def _draw_state(self, width: int) -> list[Text]:
        return centred(self._state, width, self._state_canvas.size.height)

    def obstacle(self) -> Sequence[Part]:
        """Why there is nothing to answer from, and what to do about it."""
        session = self.session
        if session.overview and session.overview.tally["scored"]:
            return ()
        if session.failure:
            keys = joined(
                [press("c", "try again"), press("m", "another model"), press("o", "open")]
            )
            return ("Scoring failed.", "bold"), (session.failure, "warning"), "", keys
        if session.scoring or session.rating:
            return "Scoring the reviews…", ("Ratings will fill in as it goes.", "muted")
        if not session.complete:
            return "Scoring was stopped.", press("c", "continue")
        if session.overview and not len(session.overview.analysis.rows):
            return "No review matches the filter.", press("f", "change or clear it")
        keys = press("9", "see what was read, and check the text column")
        return "Nothing could be scored: no review has English words.", keys

    def update(self) -> None:
        """Bring the answer into line with the session and this tab's own choices."""
        overview = self.session.overview
        if (obstacle := self.obstacle()) or not overview:
            self.answered = self._asked = None
            self.workers.cancel_group(self, "answer")
            self.say(*obstacle)
            return
        question = overview.analysis.selection, self.question()
        same = self._asked is not None and self._asked[1] == question
        if same and self._asked and (self._busy or self._asked[0] is overview):
            self.say(*self._state)
            return  # a slow answer is not dropped for newer ratings, or it might never come
        asked = self._asked = overview, question

        def done(answer: Answer) -> None:
            anew = not self.answered or question != self._shown_question
            self._busy, self.answered, self._shown_question = False, (overview, answer), question
            self.present(overview, answer, anew=anew)
            self.say(*self.lack(answer))
            self.update()

        def failed(error: Exception) -> None:
            self._busy, self.answered = False, None
            self.say((explain(error), "warning"), "", ("The other tabs still work.", "muted"))

        def waiting() -> None:
            if self._busy and self._asked is asked and not same:
                self.wait()

        self._busy = True
        self.jobs.start("answer", self.work(overview), done, failed)
        self.set_timer(_PATIENCE, waiting)
        self.say(*(self._state if self.answered else [""]))

    def wait(self) -> None:
        self.say(("Working…", "muted"))

    def group_name(self, group: int | None) -> Text:
        """For a heading: clicking it chooses another."""
        assert self.answered
        name = ALL if group is None else self.answered[0].analysis.labels[group]
        return clickable(line((name, "key"), (" ▾", "muted")), "business")

    def attribute_choices(self) -> list[int | None]:
        return list(range(len(self.session.pack.scheme.rated)))

    @property
    def attribute(self) -> int | None:
        choices = self.attribute_choices()
        return self.session.attribute if self.session.attribute in choices else choices[0]

    def attribute_strip(self, width: int) -> list[Text]:
        choices, names = self.attribute_choices(), self.session.pack.attributes
        chips = [
            clickable(
                line((f" {name} ", "chosen") if choice == self.attribute else (name, "muted")),
                f"attribute({choice})",
            )
            for choice in choices
            for name in ["all" if choice is None else names[choice]]
        ]
        gap = "  " if joined(chips, "  ").cell_len <= width else " "
        chosen, first = choices.index(self.attribute), 0
        while first < chosen and joined(chips[first : chosen + 2], gap).cell_len > width:
            first += 1
        return [joined(chips[first:], gap)]

    def action_attribute(self, attribute: int | None) -> None:
        self.session.attribute = attribute
        self.update()

    def action_step_attribute(self, step: int) -> None:
        choices = self.attribute_choices()
        self.action_attribute(choices[(choices.index(self.attribute) + step) % len(choices)])
