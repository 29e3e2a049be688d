"""A search line that opens with / under a list."""

from collections.abc import Callable
from typing import ClassVar

from textual.binding import Binding, BindingType

from absa_tui.ui.widgets.finder import Field
from absa_tui.ui.widgets.rows import Rows


class SearchLine(Field):
    """In sight while it has the focus or any text."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "leave", "keep"),
        Binding("down,up", "leave", show=False),
        Binding("escape", "abandon", "clear"),
    ]

    def __init__(self, hint: str, rows: Rows, changed: Callable[[], None]) -> None:
        super().__init__(hint=hint)
        self._rows, self._changed = rows, changed
        self.display = False

    def open(self) -> None:
        self.display = True
        self.screen.set_focus(self)

    def on_input_changed(self) -> None:
        self.display = bool(self.value) or self.screen.focused is self
        self._changed()

    def action_leave(self) -> None:
        self.screen.set_focus(self._rows)
        self.display = bool(self.value)

    def action_abandon(self) -> None:
        self.value = ""
        self.action_leave()
