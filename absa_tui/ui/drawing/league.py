"""The table of groups by attributes, laid out for a width."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from rich.text import Text

from absa_tui.answers.profile import Overview, RankedBy
from absa_tui.ratings.arrays import BEST, WORST
from absa_tui.ui.drawing.bars import Axis, rounded_out
from absa_tui.ui.drawing.ratings import attribute_name, error_bar, figure
from absa_tui.ui.drawing.text import clickable, fit, line, number

LEADING: tuple[RankedBy, ...] = ("name", "reviews", "stars")

_FIGURE = 5
_TIGHT_COUNTS, _ROOMY_COUNTS = (5, 5), (11, 7)  # the widths of the reviews' and stars' columns
_LEAST_NAME, _MOST_NAME = 17, 40
_LEAST_BAR, _MOST_BAR = 8, 26


@dataclass(frozen=True)
class League:
    """Where the bars of all attributes do not fit, only the cursor's column has one."""

    overview: Overview
    width: int
    column: RankedBy  # the cursor's
    opened: int  # the attribute that is sure to have a bar

    @cached_property
    def widths(self) -> dict[RankedBy, int]:
        analysis = self.overview.analysis
        count = len(analysis.attributes)
        reviews, stars = _ROOMY_COUNTS if self.width > 100 else _TIGHT_COUNTS
        room = self.width - reviews - stars
        rank = len(str(len(analysis.labels))) + 1
        wanted = min(max(map(len, analysis.labels)) + rank + 1, _MOST_NAME)
        each = _FIGURE + _LEAST_BAR + 1
        if room - count * each >= min(wanted, _LEAST_NAME + 8):
            name = max(min(wanted, room - count * each), _FIGURE * 2)
            cells = dict.fromkeys(range(count), min((room - name) // count, _FIGURE + _MOST_BAR))
        else:
            count = max(min(count, (room - _LEAST_NAME - _LEAST_BAR - 2) // _FIGURE), 1)
            first = max(self.opened - count + 1, 0)
            spare = room - count * _FIGURE - _LEAST_BAR - 2
            name = max(min(wanted, max(spare - count, min(spare, _LEAST_NAME + 4))), _FIGURE * 2)
            narrow = _FIGURE + min(max(spare - name, 0) // count // 2 * 2, 6)
            narrow += narrow == _FIGURE and spare - name >= count
            cells = dict.fromkeys(range(first, first + count), narrow)
            cells[self.opened] = min(room - name - narrow * (count - 1), _FIGURE + _MOST_BAR)
        return {"name": name, "reviews": reviews, "stars": stars, **cells}  # type: ignore[dict-item]

    @cached_property
    def _ends(self) -> list[float]:
        """One stray rating does not squeeze all the others."""
        low = self.overview.analysis.ratings.low
        return rounded_out(
            [float(np.nanpercentile(np.r_[low.ravel(), BEST], 3)), BEST], 1, WORST, BEST
        )

    def _axis(self, width: int) -> Axis | None:
        room = width - _FIGURE - 1
        return Axis(self._ends[0], BEST, room) if room >= _LEAST_BAR else None

    def column_at(self, x: int) -> RankedBy:
        edges = np.cumsum(list(self.widths.values()))
        return list(self.widths)[min(int(edges.searchsorted(x, "right")), len(edges) - 1)]

    def header(self, noun: str, sorted_by: RankedBy, arrow: str) -> list[Text]:
        names, rulers = [], []
        for column, width in self.widths.items():
            mark = arrow * (column == sorted_by)
            if isinstance(column, int):
                name = attribute_name(self.overview, column, width - 1 - len(mark))
                name.rstrip()
            else:
                short = "n" if width < _ROOMY_COUNTS[0] else column
                name = line({"name": noun, "reviews": short, "stars": "★"}[column])
            title = line((line(name, mark), "chosen" if column == self.column else "muted"))
            indent = max(_digits(width) - title.cell_len, 0) * (column in LEADING[1:])
            names.append(clickable(fit(line(" " * indent, title), width), f"sort({column!r})"))
            axis = self._axis(width) if isinstance(column, int) else None
            rulers.append(fit(line(" " * _FIGURE, axis.ruler()) if axis else "", width))
        last = len(self.overview.analysis.attributes) - 1
        more = "›" * (last not in self.widths)
        return [line(" ", *names, (more, "key")), line(" ", *rulers)]

    def row(self, group: int, rank: int, *, current: bool) -> Text:
        overview, cells = self.overview, []
        analysis = overview.analysis
        for column, width in self.widths.items():
            lit = "chosen" * (current and column == self.column)
            if isinstance(column, int):
                axis = self._axis(width)
                bar = error_bar(overview, (group, column), axis) if axis else ""
                cell = line((figure(overview, (group, column)), lit), " ", bar)
            elif column == "name":
                place = f"{rank:{len(str(len(analysis.labels)))}} "
                name = fit(analysis.labels[group], width - len(place) - 1)
                cell = line((place, "muted"), (name, lit))
            else:
                count, stars = analysis.ratings.reviews[group], overview.stars[group]
                text = _short(count, _digits(width)) if column == "reviews" else number(stars)
                cell = line((line((text.rjust(_digits(width)), "muted")), lit))
            cells.append(fit(cell, width))
        return line(*cells)


def _digits(width: int) -> int:
    """How much of a column of counts is not the gap after it."""
    return width - (1 if width in _TIGHT_COUNTS else 3)


def _short(count: int, width: int) -> str:
    forms = f"{count:,}", str(count), f"{count / 1e3:.0f}k", f"{count / 1e6:.0f}M"
    return next(form for form in forms if len(form) <= width)
