"""The frame of every dialog, and the two plain kinds: pick from a list, type a line."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Generic, Self, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.dom import DOMNode
from textual.screen import ModalScreen

from absa_tui.base.errors import UserError
from absa_tui.ui.drawing.text import line
from absa_tui.ui.jobs import Jobs
from absa_tui.ui.widgets.canvas import Paragraph
from absa_tui.ui.widgets.finder import Choice, Field, Finder, matching, path_of
from absa_tui.ui.widgets.key_bar import KeyBar

Answer = TypeVar("Answer")


class Dialog(ModalScreen[None], Generic[Answer]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", "close")]

    def __init__(self, title: str, note: str = "") -> None:
        super().__init__()
        self._heading = title
        self.note = Paragraph((note, "muted") if note else "", "note")
        self.jobs = Jobs(self)
        self._then: Callable[[Answer], object] | None = None

    def open(self, over: DOMNode, then: Callable[[Answer], object] | None = None) -> Self:
        """`then` gets the answer, unless the dialog is closed without one."""
        self._then = then
        over.app.push_screen(self)
        return self

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with Vertical(classes="frame") as frame:
            frame.border_title = line(f" {self._heading} ")
            yield from self.body()
            yield KeyBar()

    def answer(self, value: Answer) -> None:
        if self.is_active:
            self.dismiss()
            if self._then:
                self._then(value)

    def action_close(self) -> None:
        if self.is_active:
            self.dismiss()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.action_close()


class Chooser(Dialog[Answer]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "choose", "choose", priority=True)]

    def __init__(self, title: str, choices: Sequence[Choice[Any]], note: str = "") -> None:
        super().__init__(title, note)
        self.finder = Finder[Any](partial(matching, choices), Field(hint="Type to narrow the list"))

    def body(self) -> ComposeResult:
        if self.note.text:
            yield self.note
        yield self.finder

    def action_choose(self) -> None:
        if choice := self.finder.current:
            self.answer(choice.value)


class Ticker(Chooser[list[Answer]]):
    """Several choices: those ticked or, if none ever was, the one under the cursor."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("tab", "tick", "tick several", priority=True)]

    def __init__(
        self, title: str, choices: Sequence[Choice[Any]], note: str = "", ticked: Iterable[Any] = ()
    ) -> None:
        super().__init__(title, choices, note)
        self.finder.ticked = list(ticked)
        self._has_ticked = bool(self.finder.ticked)

    def action_tick(self) -> None:
        if choice := self.finder.current:
            self._has_ticked = True
            ticked, rows = self.finder.ticked, self.finder.rows
            if choice.value in ticked:
                ticked.remove(choice.value)
            else:
                ticked.append(choice.value)
            rows.show(rows.count, rows.cursor + 1)

    def action_choose(self) -> None:
        if self._has_ticked:
            self.answer(self.finder.ticked)
        elif choice := self.finder.current:
            self.answer([choice.value])


class Prompt(Dialog[Answer]):
    """Stays open, saying why, for as long as `parse` raises UserError."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "submit", "go on", priority=True)]

    def __init__(
        self, title: str, note: str, parse: Callable[[str], Answer], value: str = ""
    ) -> None:
        super().__init__(title, note)
        self._parse, self._field = parse, Field(value)
        self._field.select_on_focus = True

    def body(self) -> ComposeResult:
        yield self.note
        yield self._field

    def action_submit(self) -> None:
        try:
            value = self._parse(self._field.value.strip())
        except UserError as error:
            self.note.say((str(error), "warning"))
        else:
            self.answer(value)


def typed_path(text: str) -> Path:
    if not (path := path_of(text)):
        raise UserError("Type a path.")
    return path
