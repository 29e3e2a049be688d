"""Error bars and other marks, drawn along an axis of character cells."""

import math
from collections.abc import Callable, Sequence
from itertools import groupby

from rich.text import Text

from absa_tui.ui.drawing.text import number

Mark = tuple[float, str, str]  # value, character, style
Labeller = Callable[[float], str]

_HALVES = {(True, True): "━", (True, False): "╸", (False, True): "╺"}
_TICK_STEPS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 4)


def cells_to_text(cells: Sequence[tuple[str, str]]) -> Text:
    """From a character and a style for each cell."""
    runs = groupby(cells, key=lambda cell: cell[1])
    return Text.assemble(*(("".join(cell[0] for cell in run), style) for style, run in runs))


class Axis:
    """`least` lies in the middle of the first cell, and `most` of the last."""

    def __init__(self, least: float, most: float, width: int) -> None:
        self.least, self.most, self.width = least, most, max(width, 1)

    def place(self, value: float) -> float:
        share = (value - self.least) / (self.most - self.least)
        return min(max(share, 0), 1) * (self.width - 1)

    def bar(
        self,
        value: float,
        low: float = math.nan,
        high: float = math.nan,
        style: str = "level3",
        point: str = "●",
        marks: Sequence[Mark] = (),
    ) -> Text:
        """The interval to half a cell, then the marks, then the point on top."""
        cells = [("·", "faint")] * self.width
        if not math.isnan(low):
            start, end = self.place(low), self.place(high)
            for cell in range(round(start), round(end) + 1):
                covers_left, covers_right = start < cell <= end + 0.25, start - 0.25 <= cell < end
                if half := _HALVES.get((covers_left, covers_right)):
                    cells[cell] = half, style
        for place, character, own_style in (*marks, (value, point, style)):
            if not math.isnan(place):
                cells[round(self.place(place))] = character, own_style
        return cells_to_text(cells)

    def ticks(self, room: int) -> list[float]:
        """Round values at least `room` cells apart."""
        span = self.most - self.least
        steps = (step for step in _TICK_STEPS if step != 0.2 or self.most <= 1)  # for shares only
        step = next((step for step in steps if step / span * (self.width - 1) >= room), span)
        first, last = math.ceil(self.least / step - 1e-9), math.floor(self.most / step + 1e-9)
        return [round(count * step, 2) for count in range(first, last + 1)]

    def ruler(self, labelled: Labeller = "{:g}".format) -> Text:
        widest = max(len(labelled(self.least)), len(labelled(self.most)))
        ticks = self.ticks(widest + 2 if self.width < 30 else max(8, self.width // 9))
        labels = [(self.place(tick), labelled(tick)) for tick in ticks]
        return Text(place_labels(labels, self.width), "muted")


def signed(value: float) -> str:
    return number(value, "+g") if value else "0"


def place_labels(labels: Sequence[tuple[float, str]], width: int) -> str:
    """Each centred on its cell, from the left; one that would touch the last is left out."""
    text = ""
    for place, label in labels:
        start = min(max(round(place) - len(label) // 2, 0), width - len(label))
        if start > len(text) + 1 or not text:
            text = text.ljust(start) + label
    return text.ljust(width)


def rounded_out(values: Sequence[float], step: float, least: float, most: float) -> list[float]:
    """The ends of an axis that holds all the known `values`, on multiples of `step`."""
    known = [value for value in values if not math.isnan(value)] or [least, most]
    top = min(max(math.ceil(max(known) / step) * step, least + step), most)
    return [max(min(math.floor(min(known) / step) * step, top - step), least), top]


def meter(share: float, width: int, style: str = "accent") -> Text:
    """A share from 0 to 1, to half a cell. Anything above nothing shows."""
    halves = math.ceil(share * width * 2)
    return Text.assemble((("━" * (halves // 2) + "╸" * (halves % 2)).ljust(width), style))


def difference_bar(estimate: float, low: float, high: float, reach: float, width: int) -> Text:
    """Around zero, and coloured only where the interval is clear of it."""
    style = "level5" if low > 0 else "level1" if high < 0 else "muted"
    axis = Axis(-reach, reach, width)
    return axis.bar(estimate, low, high, style, marks=[(0, "│", "muted")])
