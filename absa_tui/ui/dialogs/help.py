"""Pages to read: what each key does, taken from the keys themselves, and a number's details."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.dom import DOMNode

from absa_tui.ui.dialogs.dialog import Dialog
from absa_tui.ui.drawing.text import Part, hanging, line, rule, tabulated
from absa_tui.ui.widgets.canvas import Canvas

HelpSection = tuple[str, Sequence[tuple[str, str]]]  # a heading; keys or marks, with their meanings

_KEY = 11


class TextDialog(Dialog[None]):
    DEFAULT_CLASSES = "large"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark,q,i", "close", show=False),
        Binding("space", "page", "more"),
    ]

    def __init__(self, title: str, lines: Callable[[int], Sequence[Part]]) -> None:
        super().__init__(title)
        self._lines = lines

    def body(self) -> ComposeResult:
        with VerticalScroll():
            yield Canvas(self._lines)

    def action_page(self) -> None:
        self.query_one(VerticalScroll).scroll_page_down(animate=False)


def help_dialog(sections: Iterable[HelpSection]) -> TextDialog:
    shown = [(heading, entries) for heading, entries in sections if entries]

    def draw(width: int) -> list[Text]:
        lines = []
        for heading, entries in shown:
            lines += [Text(), line((heading, "bold"))]
            for key, meaning in entries:
                lines += hanging((f" {key}", "key"), _KEY, meaning, width)
        return lines[1:]

    return TextDialog("Help", draw)


def details_dialog(
    figures: Callable[[int], Sequence[Part]], method: Sequence[tuple[str, str]]
) -> TextDialog:
    def draw(width: int) -> list[Part]:
        own = figures(width)
        return [
            *own,
            *([""] if own else []),
            rule(width, ("Method", "bold")),
            *tabulated(method, width),
        ]

    return TextDialog("Details", draw)


def explained_keys(app: App[Any], *kinds: type[DOMNode]) -> list[tuple[str, str]]:
    """The keys of these kinds of widget that have a tooltip, with it."""
    tooltips = {
        app.get_key_display(binding): binding.tooltip
        for kind in kinds
        for ancestor in reversed(kind.__mro__)
        if ancestor.__module__.startswith("absa_tui")
        for binding in Binding.make_bindings(vars(ancestor).get("BINDINGS", ()))
        if binding.tooltip
    }
    return list(tooltips.items())
