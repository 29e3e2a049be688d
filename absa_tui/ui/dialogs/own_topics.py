"""Name a topic of your own, see what its words find, and tick or cross the finds."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.dom import DOMNode

from absa_tui.analysis import Analysis
from absa_tui.analysis.own_topics import OwnTopic, terms_in
from absa_tui.answers.own_topics import Candidate, Preview, preview
from absa_tui.base.errors import UserError
from absa_tui.ui.dialogs.dialog import Chooser, Dialog, Prompt
from absa_tui.ui.drawing.text import fit, line, rule, spread
from absa_tui.ui.session import Session
from absa_tui.ui.widgets.finder import Choice
from absa_tui.ui.widgets.rows import Rows

_WORDS_NOTE = "A few words or phrases, with commas between, such as: fish, shrimp, oysters"


def edit_own_topics(over: DOMNode, session: Session, search: str) -> None:
    """A new topic starts from the words of `search`."""
    assert session.overview
    analysis = session.overview.analysis
    topics = analysis.scored.topics

    def tune(topic: OwnTopic) -> None:
        def answered(new: OwnTopic | None) -> None:
            session.swap_topic(topic, new)

        OwnTopicDialog(analysis, topic, stored=topic in topics).open(over, answered)

    def unused(name: str) -> str:
        if not name:
            raise UserError("Type a name, such as Seafood.")
        if any(topic.key == name.casefold() for topic in topics):
            raise UserError(f"You already have a topic '{name}'.")
        return name

    def ask_words(name: str) -> None:
        words = ", ".join(terms_in(search or name))
        Prompt(name, _WORDS_NOTE, lambda text: OwnTopic(name, terms_in(text)), words).open(
            over, tune
        )

    def ask_name() -> None:
        note = "Its name. It will be counted, compared and followed like any other topic."
        Prompt("A topic of your own", note, unused).open(over, ask_words)

    if not topics:
        ask_name()
        return
    choices: list[Choice[Callable[[], None]]] = [Choice(ask_name, "A new topic")]
    choices += [Choice(partial(tune, one), one.name, ", ".join(one.words)) for one in topics]
    Chooser[Callable[[], None]]("Your own topics", choices).open(over, lambda task: task())


class OwnTopicDialog(Dialog[OwnTopic | None]):
    """Answers with the topic to store, or with None to delete it."""

    DEFAULT_CLASSES = "large"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "save", "save"),
        Binding("space", "flip", "tick or cross"),
        Binding("backspace,delete", "unmark", "unmark"),
        Binding("a", "add", "add words"),
        Binding("d", "delete", "delete topic"),
    ]

    def __init__(self, analysis: Analysis, topic: OwnTopic, *, stored: bool) -> None:
        super().__init__(topic.name, "Looking…")
        self._analysis, self._topic, self._stored = analysis, topic, stored
        self._candidates: list[Candidate] = []
        self._rows = Rows(self._row)

    def body(self) -> ComposeResult:
        yield self.note
        yield self._rows

    def on_mount(self) -> None:
        self._change(self._topic)

    def _change(self, topic: OwnTopic) -> None:
        self._topic = topic
        self.jobs.start("looking", lambda: preview(self._analysis, topic), self._show)

    def _show(self, found: Preview) -> None:
        """Rows that were there keep their order, and the cursor stays on its own."""
        before = {one.identity: place for place, one in enumerate(self._candidates)}
        current = self._current
        kinds = list(dict.fromkeys(one.kind for one in found.candidates))
        self._candidates = sorted(
            found.candidates,
            key=lambda one: (kinds.index(one.kind), before.get(one.identity, len(before))),
        )
        places = {one.identity: place for place, one in enumerate(self._candidates)}
        self.note.say(found.summary)
        self._rows.show(len(places), places.get(current.identity) if current else None)

    @property
    def _current(self) -> Candidate | None:
        return self._candidates[self._rows.cursor] if self._candidates else None

    def _row(self, row: int, width: int) -> list[Text]:
        one = self._candidates[row]
        text = line(one.text)
        if one.kind == "sentence":
            start = max(one.text.lower().find(one.key), 0)
            text.stylize("target", start, start + len(one.key))
            if start > width // 2:  # the phrase must be in sight
                text = line("…", text[start - width // 4 :])
        box = fit("[x]" if one.belongs else "[ ]", 4)
        style = "" if one.belongs else "muted"
        figures = f"{'' if one.mark is None else 'yours'} {one.opinions:6,}"
        drawn = [spread(line((box, "accent"), (text, style)), (figures, "muted"), width)]
        if not row or self._candidates[row - 1].kind != one.kind:
            drawn.insert(0, rule(width, (f"{one.kind.capitalize()}s, with their opinions", "bold")))
        return drawn

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "delete" or self._stored

    def _mark(self, belongs: Callable[[Candidate], bool | None]) -> None:
        if current := self._current:
            try:
                self._change(current.marked(self._topic, belongs(current)))
            except UserError as error:
                self.note.say((str(error), "warning"))

    def action_flip(self) -> None:
        self._mark(lambda current: not current.belongs)

    def action_unmark(self) -> None:
        self._mark(lambda _: None)

    def action_add(self) -> None:
        def add(words: tuple[str, ...]) -> None:
            topic = self._topic
            for word in words:
                topic = topic.marking_word(word, True)
            self._change(topic)

        Prompt("Add words", _WORDS_NOTE, terms_in).open(self, add)

    def action_delete(self) -> None:
        choices = [Choice(False, "Keep it"), Choice(True, "Delete it, with its ticks and crosses")]
        Chooser[bool](self._topic.name, choices).open(
            self, lambda sure: self.answer(None) if sure else None
        )

    def action_save(self) -> None:
        self.answer(self._topic)
