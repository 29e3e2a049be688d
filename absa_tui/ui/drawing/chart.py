"""A line with its band: Braille dots over half blocks."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from rich.text import Text

from absa_tui.base.arrays import Floats
from absa_tui.ui.drawing.bars import Axis, Labeller, cells_to_text, place_labels
from absa_tui.ui.drawing.text import line

_GUTTER = 6
_BRAILLE = np.array([[1, 8], [2, 16], [4, 32], [64, 128]])


@dataclass(frozen=True)
class Series:
    """At least one point, oldest first, with no NaN."""

    times: Floats
    values: Floats
    low: Floats
    high: Floats
    labels: Sequence[str]


def band_chart(
    series: Series,
    ends: Sequence[float],
    labelled: Labeller,
    marked: int | None,
    width: int,
    height: int,
) -> list[Text]:
    """`ends` are the upright axis's, and hold every value. A rule goes through `marked`."""
    columns, rows = max(width - _GUTTER - 1, 4), max(height - 2, 3)
    least, most = ends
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
    upper_half, lower_half = inside[::2], inside[1::2]
    filled = upper_half & lower_half

    fine = np.linspace(places[0], places[-1], columns * 16)
    dots = np.zeros((rows * 4, columns * 2), int)
    dots[(depth(series.values, fine) * 4).astype(int), (fine * 2 + 1).astype(int)] = 1
    braille = (dots.reshape(rows, 4, columns, 2) * _BRAILLE[:, None]).sum(axis=(1, 3))

    points = list(
        zip(depth(series.values, places).astype(int), places.round().astype(int), strict=True)
    )
    shown = set(points) if len(points) * 3 <= columns else set()
    ticks = {rows - 1 - round(upward.place(tick)): tick for tick in upward.ticks(2)}
    mark = (-1, -1) if marked is None else points[marked]

    def cell(row: int, column: int) -> tuple[str, str]:
        if (row, column) == mark:
            return "◆", "bold"
        if (row, column) in shown:
            return "●", "accent"
        if braille[row, column]:
            return chr(0x2800 + braille[row, column]), "accent"
        if column == mark[1]:
            return "┊", "muted"
        if upper_half[row, column] == lower_half[row, column]:
            return " ", ""
        return "▀" if upper_half[row, column] else "▄", "band"

    lines = []
    for row in range(rows):
        plot = cells_to_text([cell(row, column) for column in range(columns)])
        for start, end in np.flatnonzero(np.diff(np.r_[0, filled[row], 0])).reshape(-1, 2):
            plot.stylize("in_band", int(start), int(end))
        label, edge = (f"{labelled(ticks[row]):>4} ", "┤") if row in ticks else (" " * 5, "│")
        lines.append(line((label, "muted"), (edge, "faint"), plot))
    dates = place_labels(list(zip(places.tolist(), series.labels, strict=True)), columns)
    return [*lines, line(("     └" + "─" * columns, "faint")), line((" " * 6 + dates, "muted"))]
