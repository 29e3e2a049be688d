"""A widget that shows the lines a function draws."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from rich.console import Console
from rich.style import Style
from rich.text import Span, Text
from textual import actions, events
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from absa_tui.ui.drawing.text import Part, line, wrap
from absa_tui.ui.themes import DARK, PALETTES

Edges = tuple[str, str]


class Look(NamedTuple):
    size: Size
    theme: str
    style: Style


@cache
def _console(theme: str) -> Console:
    return PALETTES.get(theme, DARK).console()


@lru_cache(2000)
def _strip(look: Look, plain: str, spans: tuple[Span, ...], ground: str, edges: Edges) -> Strip:
    """Most lines are the same from one frame to the next."""
    console, (first, last) = _console(look.theme), edges
    text = line((first, "accent"), Text(plain, spans=list(spans)))
    body = Strip(text.render(console)).adjust_cell_length(look.size.width - len(last))
    end = Strip(line((last, "faint")).render(console))
    grounded = body.apply_style(console.get_style(ground or "none"))
    return Strip.join([grounded, end]).apply_style(look.style).simplify()


class Drawn(Widget):
    """Draws once for each look, and runs the actions of `clickable` text."""

    ALLOW_SELECT = False

    _strips: Sequence[Strip] = ()
    _look: Look | None = None

    def draw(self) -> Sequence[Strip]:
        raise NotImplementedError

    def strip(self, text: Text, ground: str = "", edges: Edges = ("", "")) -> Strip:
        """`edges` are a character at each end: the first on the `ground`, the last off it."""
        assert self._look
        return _strip(self._look, text.plain, tuple(text.spans), ground, edges)

    def redraw(self) -> None:
        self._look = None
        self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        look = Look(self.size, self.app.theme, self.rich_style)
        if self._look != look:
            self._look = look
            self._strips = self.draw()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        if not self._look:  # asked about one cell, before the next frame
            self.render_lines(Region())
        return self._strips[y] if y < len(self._strips) else self.strip(Text())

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
