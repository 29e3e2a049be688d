"""What each key does, taken from the keys themselves."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.dom import DOMNode

from absa_tui.ui.dialogs.dialog import Dialog
from absa_tui.ui.drawing.text import hanging, line
from absa_tui.ui.widgets.canvas import Canvas

Section = tuple[str, Sequence[tuple[str, str]]]  # a heading; keys or marks, with their meanings

_KEY = 11


class HelpDialog(Dialog[None]):
    DEFAULT_CLASSES = "large"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark,q", "close", show=False),
        Binding("space", "page", "more"),
    ]

    def __init__(self, sections: Iterable[Section]) -> None:
        super().__init__("Help")
        self._sections = [section for section in sections if section[1]]

    def body(self) -> ComposeResult:
        with VerticalScroll():
            yield Canvas(self._lines)

    def _lines(self, width: int) -> list[Text]:
        lines = []
        for heading, entries in self._sections:
            lines += [Text(), line((heading, "bold"))]
            for key, meaning in entries:
                lines += hanging((f" {key}", "key"), _KEY, meaning, width)
        return lines[1:]

    def action_page(self) -> None:
        self.query_one(VerticalScroll).scroll_page_down(animate=False)


def explained_keys(app: App[Any], *kinds: type[DOMNode]) -> list[tuple[str, str]]:
    """The keys of these kinds of widget that have a tooltip, with it."""
    return [
        (app.get_key_display(binding), binding.tooltip)
        for kind in kinds
        for ancestor in reversed(kind.__mro__)
        if ancestor.__module__.startswith("absa_tui")
        for binding in Binding.make_bindings(vars(ancestor).get("BINDINGS", ()))
        if binding.tooltip
    ]
