"""What all tabs share: a heading, an answer worked out in a job, and its states."""

import time
from collections.abc import Callable, Hashable, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container, Vertical
from textual.widgets import Input

from absa_tui.answers.profile import Overview
from absa_tui.answers.provenance import nothing_scored
from absa_tui.answers.quotes import QuoteFilter
from absa_tui.ui.dialogs.groups import ALL
from absa_tui.ui.drawing.ratings import group_title
from absa_tui.ui.drawing.text import Part, centred, clickable, joined, line, press, spread
from absa_tui.ui.in_hand import InHand
from absa_tui.ui.jobs import Jobs, explain
from absa_tui.ui.session import Session
from absa_tui.ui.views.navigation import ShowSentences
from absa_tui.ui.widgets.canvas import Canvas, Drawn
from absa_tui.ui.widgets.excerpts import Excerpts
from absa_tui.ui.widgets.rows import Rows

Answer = TypeVar("Answer")

_PATIENCE = 0.15  # seconds before an answer to another question gives way to "Working"


class View(Vertical, Generic[Answer]):
    NAME: ClassVar[str]
    QUESTION: ClassVar[str]
    POOLS: ClassVar[bool] = False  # whether it can show all groups together
    BINDINGS: ClassVar[list[BindingType]] = []

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.jobs = session, Jobs(self)
        self.answered: tuple[Overview, Answer] | None = None
        self._asked: tuple[Hashable, Hashable] | None = None  # the basis, and the question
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

    def details(self, width: int) -> Sequence[Part]:
        """The statistics behind what is under the cursor."""
        return ()

    def hold(self) -> None:
        """Take the business under the cursor in hand, in a list of businesses."""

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

    def list_with_excerpts(
        self, header: Callable[[Overview, Answer, int], Sequence[Part]], rows: Rows, aside: Excerpts
    ) -> Container:
        """Side by side on a wide screen, and one above the other on a narrow one."""
        listed = Vertical(Canvas(self.drawing(header), "columns"), rows, classes="list")
        return Container(listed, aside, classes="split")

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
        return nothing_scored(session.pack), keys

    def update(self) -> None:
        """Bring the answer into line with the session and this tab's own choices."""
        overview = self.session.overview
        if (obstacle := self.obstacle()) or not overview:
            self.answered = self._asked = None
            self.workers.cancel_group(self, "answer")
            self.say(*obstacle)
            return
        basis = overview, self.session.stored_changes
        question = overview.analysis.selection, self.question()
        same = self._asked is not None and self._asked[1] == question
        if same and self._asked and (self._busy or self._asked[0] == basis):
            self.say(*self._state)
            return  # a slow answer is not dropped for newer ratings, or it might never come
        asked = self._asked = basis, question
        started = time.monotonic()

        def done(answer: Answer) -> None:
            self.session.note_answer(time.monotonic() - started)
            anew = not self.answered or question != self._shown_question
            self._busy, self.answered, self._shown_question = False, (overview, answer), question
            self.present(overview, answer, anew=anew)
            self.say(*self.lack(answer))
            if self.display:  # a hidden tab must not act on what another has taken in hand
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

    def label_of(self, group: int | None) -> str:
        assert self.answered
        return ALL if group is None else self.answered[0].analysis.labels[group]

    def group_name(self, group: int | None) -> Text:
        """For a heading: clicking it chooses another."""
        assert self.answered
        name = ALL if group is None else group_title(self.answered[0], group)
        return clickable(line((name, "key"), (" ▾", "muted")), "business")

    def at_group(self, group: int | None) -> InHand:
        """What is in hand, moved to one of the answer's groups."""
        return self.session.in_hand.at(None if group is None else self.label_of(group))

    def show_sentences(self, wanted: QuoteFilter, label: str = "", *, whole: bool = False) -> None:
        in_hand = self.at_group(wanted.group).on_attribute(wanted.attribute)
        in_hand = in_hand.on_topic(wanted.topic, wanted.is_praise)
        self.post_message(ShowSentences(in_hand, wanted, label, whole))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "own" or self.session.can_mark_own

    def action_own(self) -> None:
        self.hold()
        if self.answered and (group := self.session.scope) is not None:
            self.session.toggle_own(group)
