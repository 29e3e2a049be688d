"""Type to narrow a list, and pick from it."""

import os
import shlex
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import Input

from absa_tui.ui.drawing.text import fit, line
from absa_tui.ui.widgets.rows import Rows

Value = TypeVar("Value")


@dataclass(frozen=True)
class Choice(Generic[Value]):
    value: Value
    label: str
    detail: str = ""
    heading: str = ""  # of the section that it belongs to


def matching(choices: Sequence[Choice[Value]], typed: str) -> list[Choice[Value]]:
    """One that was typed in full comes first."""
    wanted = typed.strip().casefold()
    found = [choice for choice in choices if wanted in choice.label.casefold()]
    return sorted(found, key=lambda choice: choice.label.casefold().rstrip(os.sep) != wanted)


class Field(Input):
    """One line to type in. Its owner binds Enter, so that the key bar can name it."""

    def __init__(self, value: str = "", hint: str = "", *, keeps: str = "") -> None:
        super().__init__(value, placeholder=hint, compact=True, select_on_focus=False)
        self.cursor_blink, self._left_to_owner = False, keeps

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return key != self._left_to_owner and super().check_consume_key(key, character)


class Finder(Vertical, Generic[Value]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "list('move(-1)')", show=False),
        Binding("down", "list('move(1)')", show=False),
        Binding("pageup", "list('page(-1)')", show=False),
        Binding("pagedown", "list('page(1)')", show=False),
    ]

    def __init__(self, find: Callable[[str], Sequence[Choice[Value]]], field: Field) -> None:
        super().__init__()
        self._find, self.field = find, field
        self.ticked: list[Any] = []
        self.rows = Rows(self._paint)
        self.rows.can_focus = False
        self._typed: str | None = None
        self._choices: Sequence[Choice[Value]] = []
        self._label_width = self._heading_width = 0
        self.on_input_changed()

    def compose(self) -> ComposeResult:
        yield self.field
        yield self.rows

    @property
    def current(self) -> Choice[Value] | None:
        self.on_input_changed()  # Enter can overtake the news of the last letter
        return self._choices[self.rows.cursor] if self._choices else None

    def on_input_changed(self) -> None:
        if self._typed != self.field.value:
            self._typed, self._choices = self.field.value, self._find(self.field.value)
            labels = (len(choice.label) for choice in self._choices[:500] if choice.detail)
            self._label_width = max(labels, default=0) + 3
            headings = (len(choice.heading) for choice in self._choices[:500])
            self._heading_width = max(headings, default=0) + 3
            self.rows.show(len(self._choices), 0, [("Nothing matches. Type less.", "muted")])

    def restart(self) -> None:
        self._typed, self.field.value = None, ""
        self.on_input_changed()

    async def action_list(self, action: str) -> None:
        await self.rows.run_action(action)

    def _paint(self, index: int, width: int) -> list[Text]:
        choice = self._choices[index]
        tick = fit("✓" if choice.value in self.ticked else "", 2 if self.ticked else 0)
        room = min(self._label_width, width * 3 // 5) if choice.detail else width
        text = line((tick, "accent"), fit(choice.label, room), (choice.detail, "muted"))
        text.rstrip()
        if not choice.heading:
            return [fit(text, width)]
        first = not index or self._choices[index - 1].heading != choice.heading
        heading = fit((choice.heading if first else "", "accent"), self._heading_width)
        row = fit(line(heading, text), width)
        return [Text(), row] if first and index else [row]


def path_of(typed: str) -> Path | None:
    """A terminal quotes a dropped file's path, or as on macOS puts backslashes in it."""
    text = typed.strip().replace("\0", "")
    if os.sep != "\\" and "\\" in text:
        with suppress(ValueError):  # a path that is still being typed
            text = " ".join(shlex.split(text))
    text = text.strip("'\"")
    return Path(os.path.expanduser(text)) if text else None  # noqa: PTH111 (Path's can raise)
