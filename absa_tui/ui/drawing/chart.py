"""A line with its band: Braille dots over half blocks."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from rich.text import Text

from absa_tui.ratings.arrays import BEST, WORST, Floats
from absa_tui.ui.drawing.bars import Axis, cells_to_text, place_labels, rounded_out
from absa_tui.ui.drawing.text import line

_GUTTER = 6
_BRAILLE = np.array([[1, 8], [2, 16], [4, 32], [64, 128]])
_HALF_BLOCKS = " ▀▄█"


@dataclass(frozen=True)
class Series:
    """At least one point, oldest first, with no NaN."""

    times: Floats
    values: Floats
    low: Floats
    high: Floats
    labels: Sequence[str]


def band_chart(series: Series, marked: int, width: int, height: int) -> list[Text]:
    """`marked` is the point to draw a rule through."""
    columns, rows = max(width - _GUTTER - 1, 4), max(height - 2, 3)
    least, most = rounded_out([series.low.min(), series.high.max()], 0.5, WORST, BEST)
    upward = Axis(least, most, rows)
    elapsed = series.times - series.times[0]
    places = elapsed / elapsed[-1] * (columns - 1) if elapsed[-1] else elapsed + columns // 2

    def depth(values: Floats, at: Floats) -> Floats:
        """In rows from the top edge."""
        share = (most - np.interp(at, places, values)) / (most - least)
        return np.asarray(share * (rows - 1) + 0.5)

    across = np.arange(columns, dtype=float)
    halves = (np.arange(rows * 2)[:, None] + 0.5) / 2
    inside = (depth(series.high, across) <= halves) & (halves <= depth(series.low, across))
    inside &= (across >= places[0] - 1) & (across <= places[-1] + 1)
    band = inside[::2] + 2 * inside[1::2]

    fine = np.linspace(places[0], places[-1], columns * 16)
    dots = np.zeros((rows * 4, columns * 2), int)
    dots[(depth(series.values, fine) * 4).astype(int), (fine * 2 + 1).astype(int)] = 1
    braille = (dots.reshape(rows, 4, columns, 2) * _BRAILLE[:, None]).sum(axis=(1, 3))

    points = list(
        zip(depth(series.values, places).astype(int), places.round().astype(int), strict=True)
    )
    shown = set(points) if len(points) * 3 <= columns else set()
    ticks = {rows - 1 - round(upward.place(tick)): tick for tick in upward.ticks(2)}

    def cell(row: int, column: int) -> tuple[str, str]:
        if (row, column) == points[marked]:
            return "◆", "bold"
        if (row, column) in shown:
            return "●", "accent"
        if braille[row, column]:
            return chr(0x2800 + braille[row, column]), "accent"
        if column == points[marked][1]:
            return "┊", "muted"
        return (" ", "") if band[row, column] == 3 else (_HALF_BLOCKS[band[row, column]], "band")

    lines = []
    for row in range(rows):
        plot = cells_to_text([cell(row, column) for column in range(columns)])
        for start, end in np.flatnonzero(np.diff(np.r_[0, band[row] == 3, 0])).reshape(-1, 2):
            plot.stylize("in_band", int(start), int(end))
        label, edge = (f"{ticks[row]:4g} ", "┤") if row in ticks else (" " * 5, "│")
        lines.append(line((label, "muted"), (edge, "faint"), plot))
    dates = place_labels(list(zip(places.tolist(), series.labels, strict=True)), columns)
    return [*lines, line(("     └" + "─" * columns, "faint")), line((" " * 6 + dates, "muted"))]
