"""The table of groups by attributes, laid out for a width.

No heading is ever cut. Where the names do not fit beside the ratings, each has a line above them,
and where the ratings still do not fit, they scroll with the cursor.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from rich.text import Text

from absa_tui.answers import wording
from absa_tui.answers.profile import Overview
from absa_tui.answers.ranking import RankedBy
from absa_tui.ratings.arrays import BEST, WORST
from absa_tui.ui.drawing.bars import Axis, rounded_out
from absa_tui.ui.drawing.ratings import complained, error_bar, figure, group_title
from absa_tui.ui.drawing.text import Part, clickable, fit, line, spread

LEADING: tuple[RankedBy, ...] = ("name", "reviews", "stars")

_FIGURES = 9  # a rating, its mark, the share that complained, and a gap
_REVIEWS, _STARS = 6, 8
_LEAST_NAME, _MOST_NAME = 18, 44
_LEAST_BAR, _MOST_BAR, _MOST_GAP = 7, 21, 4


@dataclass(frozen=True)
class League:
    overview: Overview
    width: int
    column: RankedBy  # the cursor's

    @cached_property
    def _needed(self) -> list[int]:
        """By each attribute."""
        return [max(len(name) + 1, _FIGURES) for name in self.overview.analysis.attributes]

    @cached_property
    def _rank_width(self) -> int:
        return len(str(len(self.overview.analysis.labels))) + 1

    @cached_property
    def stacked(self) -> bool:
        """Whether a group takes two lines."""
        return self.width - sum(self._needed) - _REVIEWS - _STARS < _LEAST_NAME

    @cached_property
    def _name_width(self) -> int:
        room = self.width - _REVIEWS - _STARS
        if self.stacked:
            return room
        longest = max(map(len, self.overview.analysis.labels)) + self._rank_width + 2
        return min(max(longest, _LEAST_NAME), _MOST_NAME, room - sum(self._needed))

    @cached_property
    def _ratings_start(self) -> int:
        return 0 if self.stacked else self._name_width + _REVIEWS + _STARS

    @cached_property
    def _widths(self) -> dict[int, int]:
        """Of the attributes in sight."""
        needed, room = self._needed, self.width - self._ratings_start
        each = room // len(needed)
        if each > max(*needed, _FIGURES + _LEAST_BAR):
            return dict.fromkeys(range(len(needed)), min(each, _FIGURES + _MOST_BAR + 1))
        if sum(needed) <= room + 1:  # the last needs no gap
            gap = min(max(room - sum(needed), 0) // len(needed), _MOST_GAP)
            return {attribute: width + gap for attribute, width in enumerate(needed)}
        cursor, first = self.column if isinstance(self.column, int) else 0, 0
        while first < cursor and sum(needed[first : cursor + 1]) > room:
            first += 1
        count = max(int(np.cumsum(needed[first:]).searchsorted(room, "right")), 1)
        return {attribute: needed[attribute] for attribute in range(first, first + count)}

    @cached_property
    def _axis(self) -> Axis | None:
        """One stray rating does not squeeze all the others."""
        room = min(self._widths.values()) - _FIGURES - 1
        if room < _LEAST_BAR:
            return None
        lows = np.r_[self.overview.analysis.ratings.low.ravel(), BEST]
        least, _ = rounded_out([float(np.nanpercentile(lows, 3)), BEST], 1, WORST, BEST)
        return Axis(least, BEST, room)

    def column_at(self, x: int, y: int) -> RankedBy:
        """Of a place within a row."""
        if y == 0 and x < self._name_width + _REVIEWS + _STARS:
            edges = [self._name_width, self._name_width + _REVIEWS]
            return LEADING[int(np.searchsorted(edges, x, "right"))]
        ends = self._ratings_start + np.cumsum(list(self._widths.values()))
        return list(self._widths)[min(int(ends.searchsorted(x, "right")), len(ends) - 1)]

    def header(self, noun: str, sorted_by: RankedBy) -> list[Text]:
        def title(column: RankedBy, name: str) -> Text:
            drawn = line((name, "chosen" if column == self.column else "muted"))
            if column == sorted_by:
                drawn.stylize("underline")
            return clickable(drawn, f"sort({column!r})")

        names = self.overview.analysis.attributes
        counts = spread(
            title("name", noun), title("reviews", "reviews"), self._name_width + _REVIEWS
        )
        leading = line(counts, " ", fit(title("stars", "stars"), _STARS - 1))
        titles = [fit(title(index, names[index]), width) for index, width in self._widths.items()]
        if len(self._widths) < len(names):
            leading = line(
                leading[:-1], ("›" if len(names) - 1 not in self._widths else "‹", "key")
            )
        lines = self._arranged(leading, titles)
        if self._axis:
            ruler = line(" " * _FIGURES, self._axis.ruler())
            rulers = (fit(ruler, width) for width in self._widths.values())
            lines.append(line(" " * self._ratings_start, *rulers))
        return lines

    def row(self, group: int, rank: int | None, *, current: bool) -> list[Text]:
        overview, is_tight = self.overview, min(self._widths.values()) <= _FIGURES

        def lit(column: RankedBy, part: Part) -> Text:
            return line((line(part), "chosen" if current and column == self.column else ""))

        def rating(attribute: int) -> Text:
            cell = group, attribute
            share = complained(overview, cell).rjust(3 if is_tight else 4)
            figures = line(figure(overview, cell), (share, "muted"))
            bar = error_bar(overview, cell, self._axis) if self._axis else ""
            return line(lit(attribute, figures), " ", bar) if bar else lit(attribute, figures)

        place = f"{rank or wording.UNKNOWN} ".rjust(self._rank_width)
        name = fit(group_title(overview, group), self._name_width - len(place))
        reviews = _short(overview.analysis.ratings.reviews[group]).rjust(_REVIEWS - 1)
        leading = line(
            (place, "muted"),
            lit("name", (name, "bold" if self.stacked else "")),
            " ",
            lit("reviews", (reviews, "muted")),
            " ",
            lit("stars", (f"{wording.rating(overview.stars[group]):>5}", "muted")),
            "  ",
        )
        return self._arranged(leading, [fit(rating(a), width) for a, width in self._widths.items()])

    def _arranged(self, leading: Text, ratings: list[Text]) -> list[Text]:
        return [leading, line(*ratings)] if self.stacked else [line(leading, *ratings)]


def _short(count: int) -> str:
    forms = f"{count:,}", f"{count / 1e3:.0f}k", f"{count / 1e6:.0f}M"
    return next(form for form in forms if len(form) < _REVIEWS)
