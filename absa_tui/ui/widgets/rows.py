"""A list of any length with a cursor. Only the rows in sight are ever drawn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.message import Message
from textual.strip import Strip

from absa_tui.ui.drawing.text import Part, centred
from absa_tui.ui.widgets.canvas import Drawn

MARGINS = 3  # cells: the cursor's mark, and a gap before the scrollbar
_WHEEL_ROWS = 2


class Rows(Drawn, can_focus=True):
    """`paint` gives a row's lines from its index and the width; rows may differ in height."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "move(-1)", show=False),
        Binding("down,j", "move(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("home", "jump(0)", show=False),
        Binding("end", "jump(1)", show=False),
    ]

    striped = False

    @dataclass
    class Moved(Message):
        """By the user. `click` is where in the row one fell, across and down."""

        rows: "Rows"
        click: tuple[int, int] | None = None

    def __init__(self, paint: Callable[[int, int], Sequence[Text]], classes: str = "") -> None:
        super().__init__(classes=classes)
        self._paint = paint
        self.count = self.cursor = self._top = 0
        self._instead: Sequence[Part] = ()
        self._owners: list[int] = []  # the row that each line on screen belongs to
        self._painted: dict[int, Sequence[Text]] = {}
        self._painted_width = 0

    def show(self, count: int, cursor: int | None = None, instead: Sequence[Part] = ()) -> None:
        """`instead` is what to say if there are no rows. The cursor stays unless one is given."""
        resized, self.count, self._instead = count != self.count, count, instead
        self.cursor = self._within(self.cursor if cursor is None else cursor)
        self.repaint()
        if resized and self.styles.height and self.styles.height.is_auto:
            self.refresh(layout=True)

    def repaint(self) -> None:
        self._painted.clear()
        self.redraw()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        rows = range(min(self.count, viewport.height))
        return sum(len(self._paint(row, width - MARGINS)) for row in rows) or 5

    def _within(self, row: int) -> int:
        return max(min(row, self.count - 1), 0)

    def _lines(self, row: int) -> Sequence[Text]:
        width = self.size.width - MARGINS
        if width != self._painted_width or len(self._painted) > 500:
            self._painted, self._painted_width = {}, width
        if row not in self._painted:
            self._painted[row] = self._paint(row, width)
        return self._painted[row]

    def _top_to_see(self, last: int, limit: int) -> int:
        """The earliest row, back to `limit`, from which `last` is still wholly in sight."""
        top, room = last, self.size.height - len(self._lines(last))
        while top > limit and (room := room - len(self._lines(top - 1))) >= 0:
            top -= 1
        return top

    def draw(self) -> list[Strip]:
        width, height = self.size
        self._owners = []
        if not self.count:
            return [self.strip(text) for text in centred(self._instead, width, height)]
        self._top = self._top_to_see(self.cursor, min(self._top, self.cursor))
        if self.count - self._top < height:
            self._top = min(self._top, self._top_to_see(self.count - 1, 0))
        lines: list[Text] = []
        for row in range(self._top, self.count):
            if len(lines) >= height:
                break
            lines += self._lines(row)
            self._owners += [row] * len(self._lines(row))
        lit = self.cursor if self.has_focus or not self.can_focus else None
        thumb, strips = self._thumb(), []
        for y, (row, text) in enumerate(zip(self._owners[:height], lines, strict=False)):
            scrollbar = "▐" if y in thumb else " "
            if row == lit and text:
                strips.append(self.strip(text, "cursor", ("▌", scrollbar)))
            else:
                ground = "stripe" if self.striped and row % 2 else ""
                strips.append(self.strip(text, ground, (" ", scrollbar)))
        return strips

    def _thumb(self) -> range:
        height, seen = self.size.height, len(set(self._owners))
        if seen == self.count:
            return range(0)
        length = max(height * seen // self.count, 1)
        start = round((height - length) * self._top / (self.count - seen))
        return range(start, start + length)

    def go(self, row: int, click: tuple[int, int] | None = None) -> None:
        if self.count:
            self._painted.pop(self.cursor, None)
            self.cursor = self._within(row)
            self._painted.pop(self.cursor, None)
            self.redraw()
            self.post_message(self.Moved(self, click))

    def action_move(self, rows: int) -> None:
        self.go(self.cursor + rows)

    def action_page(self, pages: int) -> None:
        rows = pages * max(len(set(self._owners)) - 1, 1)
        self._top = self._within(self._top + rows)
        self.go(self.cursor + rows)

    def action_jump(self, share: float) -> None:
        self.go(round(share * self.count))

    def on_focus(self) -> None:
        self.redraw()

    def on_blur(self) -> None:
        self.redraw()

    def on_mouse_scroll_down(self) -> None:
        self._scroll_rows(_WHEEL_ROWS)

    def on_mouse_scroll_up(self) -> None:
        self._scroll_rows(-_WHEEL_ROWS)

    def _scroll_rows(self, rows: int) -> None:
        self._top = self._within(self._top + rows)
        self.go(self.cursor + rows)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if not (place := event.get_content_offset(self)) or not self._owners:
            return
        if place.x == self.size.width - 1:
            self.action_jump(place.y / max(self.size.height - 1, 1))
        elif place.y < len(self._owners):
            row = self._owners[place.y]
            self.go(row, (place.x - 1, place.y - self._owners.index(row)))

    async def on_click(self, event: events.Click) -> None:
        if event.chain == 2 and event.y < len(self._owners):
            self.app.simulate_key("enter")
