"""A widget that shows the lines a function draws."""

from collections.abc import Callable, Sequence
from functools import cache

from rich.console import Console
from rich.text import Text
from textual import actions, events
from textual.geometry import Size
from textual.strip import Strip
from textual.widget import Widget

from absa_tui.ui.drawing.text import Part, line, wrap
from absa_tui.ui.themes import DARK, PALETTES


@cache
def _console(theme: str) -> Console:
    return PALETTES.get(theme, DARK).console()


class Drawn(Widget):
    """Draws once for each size and theme, and runs the actions of `clickable` text."""

    ALLOW_SELECT = False

    _strips: Sequence[Strip] = ()
    _drawn_for: tuple[Size, str] | None = None

    def draw(self) -> Sequence[Strip]:
        raise NotImplementedError

    def strip(self, text: Text, style: str = "") -> Strip:
        console = _console(self.app.theme)
        base = self.rich_style + console.get_style(style or "none")
        return Strip(text.render(console)).adjust_cell_length(self.size.width).apply_style(base)

    def redraw(self) -> None:
        self._drawn_for = None
        self.refresh()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._drawn_for = None

    def render_line(self, y: int) -> Strip:
        if self._drawn_for != (self.size, self.app.theme):
            self._drawn_for, self._strips = (self.size, self.app.theme), self.draw()
        if y < len(self._strips):
            return self._strips[y]
        return Strip.blank(self.size.width, self.rich_style)

    async def on_click(self, event: events.Click) -> None:
        if action := event.style.meta.get("action"):
            method = f"action_{actions.parse(action)[1]}"
            owner = next(node for node in self.ancestors_with_self if hasattr(node, method))
            await self.app.run_action(action, owner)


class Canvas(Drawn):
    """As tall as its lines, unless its style says otherwise."""

    DEFAULT_CSS = "Canvas { height: auto; }"

    def __init__(self, lines: Callable[[int], Sequence[Part]], classes: str = "") -> None:
        super().__init__(classes=classes)
        self._lines = lines

    def draw(self) -> list[Strip]:
        return [self.strip(line(part)) for part in self._lines(self.size.width)]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width))

    def redraw(self) -> None:
        super().redraw()
        height = self.styles.height
        if height and height.is_auto and len(self._lines(self.size.width)) != self.size.height:
            self.refresh(layout=True)


class Paragraph(Canvas):
    def __init__(self, text: Part = "", classes: str = "") -> None:
        super().__init__(lambda width: wrap(self.text, width) if self.text else [], classes)
        self.text = text

    def say(self, text: Part) -> None:
        self.text = text
        self.redraw()
