"""Edit the terms that put a sentence among the incidents."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import TextArea

from absa_tui.ui.dialogs.dialog import Dialog


class WatchListDialog(Dialog[list[str]]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "save", "save", priority=True)]

    def __init__(self, terms: list[str]) -> None:
        note = "Words or phrases, with commas between. A closing * allows any ending."
        super().__init__("Watch list", note)
        self._terms = TextArea("".join(f"{term}, " for term in terms), compact=True)
        self._terms.highlight_cursor_line = False

    def body(self) -> ComposeResult:
        yield self.note
        yield self._terms

    def on_mount(self) -> None:
        self._terms.move_cursor(self._terms.document.end)

    def action_save(self) -> None:
        self.answer(self._terms.text.replace("\n", ",").split(","))
