"""One group's ratings as figures, bars and a sentence."""

import math
from dataclasses import dataclass
from functools import cached_property

from rich.text import Text

from absa_tui.answers.profile import Overview
from absa_tui.ratings.arrays import BEST, WORST
from absa_tui.ratings.bootstrap import Z95
from absa_tui.ui.drawing.bars import Axis, Mark, meter, rounded_out, spark
from absa_tui.ui.drawing.sentences import score_mark
from absa_tui.ui.drawing.text import beside, fit, interval, line, number

Cell = tuple[int, int]  # group, attribute

_MIDDLING = 3.5  # what a rating is coloured against when there are no peers
_LEVEL_STEP = 0.2
_NAME, _FIGURE, _FACTS = 15, 6, 27


def tone(overview: Overview, cell: Cell) -> str:
    """The further from the peers, the stronger the colour."""
    rating, peers = overview.analysis.ratings.corrected[cell], overview.profiles.peers[cell]
    if math.isnan(rating):
        return "muted"
    lead = rating - (_MIDDLING if math.isnan(peers) else peers)
    return f"level{min(max(3 + round(lead / _LEVEL_STEP), 1), 5)}"


def figure(overview: Overview, cell: Cell) -> Text:
    """Four cells: the rating, and whether it is thin or clear of the peers."""
    ratings = overview.analysis.ratings
    mark = "?" if ratings.thin[cell] else " ▲▼"[overview.profiles.versus[cell]]
    return line((f"{number(ratings.corrected[cell]):>3}{mark}", tone(overview, cell)))


def error_bar(overview: Overview, cell: Cell, axis: Axis, marks: tuple[Mark, ...] = ()) -> Text:
    ratings = overview.analysis.ratings
    values = ratings.corrected[cell], ratings.low[cell], ratings.high[cell]
    return axis.bar(*values, tone(overview, cell), marks=marks)


def attribute_name(overview: Overview, attribute: int, width: int) -> Text:
    """Starred if its calibration is borrowed; the star survives any cutting."""
    analysis = overview.analysis
    star = "*" * analysis.scored.tables.is_borrowed(analysis.attributes[attribute])
    return fit(analysis.attributes[attribute][: width - len(star)] + star, width)


@dataclass(frozen=True)
class ProfileDrawing:
    """A group's attributes on one axis, in lines `width` wide."""

    overview: Overview
    group: int
    width: int

    @cached_property
    def axis(self) -> Axis:
        found = self.overview.analysis.ratings
        arrays = found.low, found.high, found.mentioned, found.paper, self.overview.profiles.peers
        values = [value for array in arrays for value in array[self.group].tolist()]
        least, _ = rounded_out(values, 1, WORST, BEST)
        return Axis(least, BEST, max(self.width - _NAME - _FIGURE - _FACTS, 8))

    def header(self) -> Text:
        facts = ("  vs ★ judged happy  scores", "muted")
        return line(" " * (_NAME + _FIGURE), self.axis.ruler(), facts)

    def row(self, attribute: int) -> Text:
        overview, cell = self.overview, (self.group, attribute)
        ratings, profiles = overview.analysis.ratings, overview.profiles
        marks = (
            (profiles.peers[cell], "│", "level3"),
            (ratings.paper[cell], "◇", "muted"),
            (ratings.mentioned[cell], "○", "muted"),
        )
        return line(
            attribute_name(overview, attribute, _NAME),
            fit(figure(overview, cell), _FIGURE),
            error_bar(overview, cell, self.axis, marks),
            f"{number(ratings.gap[cell], '+.1f'):>6}",
            f"{number(profiles.mention_rate[cell], '.0%'):>7}",
            f"{number(ratings.satisfied[cell], '.0%'):>6}   ",
            spark(profiles.distribution[cell].tolist()),
        )

    def methods(self, attribute: int) -> list[Text]:
        """A line for each estimate of one attribute, beside its scores' distribution."""
        overview, cell, axis = self.overview, (self.group, attribute), self.axis
        ratings, peers = overview.analysis.ratings, overview.profiles.peers[cell]
        said, paper, reach = ratings.mentioned[cell], ratings.paper[cell], ratings.paper_se[cell]
        paper_bar = axis.bar(paper, paper - Z95 * reach, paper + Z95 * reach, "muted", "◇")
        estimates = [
            ("○ mentions", said, axis.bar(said, style="muted", point="○")),
            ("◇ the paper's", paper, paper_bar),
            ("● corrected", ratings.corrected[cell], error_bar(overview, cell, axis)),
            ("│ peer average", peers, axis.bar(peers, point="│")),
        ]
        span = interval(ratings.low[cell], ratings.high[cell])
        left = [
            line((attribute_name(overview, attribute, _NAME), "bold"), (f"95%: {span}", "muted")),
            *(
                line((fit(name, _NAME), "muted"), fit(f"{number(value):>3}", _FIGURE), bar)
                for name, value, bar in estimates
            ),
        ]
        counts = overview.profiles.distribution[cell].tolist()
        right = [
            line(
                score_mark(score),
                " ",
                meter(count / max(*counts, 1), _FACTS - 14, f"level{score}"),
                (f"{count:6,}", "muted"),
            )
            for score, count in reversed(list(enumerate(counts, 1)))
        ]
        return beside(left, self.width - _FACTS + 4, right)
