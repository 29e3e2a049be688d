"""One group's ratings as figures and bars."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from rich.text import Text

from absa_tui.answers import marks, wording
from absa_tui.answers.peers import peers
from absa_tui.answers.profile import Overview
from absa_tui.ratings.arrays import BEST, WORST
from absa_tui.ui.drawing.bars import Axis, Mark, rounded_out
from absa_tui.ui.drawing.text import Part, fit, interval, joined, line

Cell = tuple[int, int]  # group, attribute

_MIDDLING = 3.5  # what a rating is coloured against when there are no peers
_LEVEL_STEP = 0.2
_VERSUS = {1: marks.BETTER, 0: " ", -1: marks.WORSE}
_NAME, _FIGURE, _SHARE, _PEERS = 13, 7, 10, 9
_LEAST_BAR, _MOST_BAR = 8, 49


def tone(overview: Overview, cell: Cell) -> str:
    """The further from the peers, the stronger the colour."""
    ratings, theirs = overview.analysis.ratings, overview.profiles.peers[cell]
    if math.isnan(ratings.corrected[cell]) or ratings.thin[cell]:
        return "muted"
    lead = ratings.corrected[cell] - (_MIDDLING if math.isnan(theirs) else theirs)
    return f"level{min(max(3 + round(lead / _LEVEL_STEP), 1), 5)}"


def figure(overview: Overview, cell: Cell) -> Text:
    """Four cells: the rating, and whether it is thin or clear of the peers."""
    ratings = overview.analysis.ratings
    mark = _VERSUS[overview.profiles.versus[cell]]
    if ratings.thin[cell] and not math.isnan(ratings.corrected[cell]):
        mark = marks.FEW
    return line((f"{wording.rating(ratings.corrected[cell]):>3}{mark}", tone(overview, cell)))


def complained(overview: Overview, cell: Cell) -> str:
    """Empty where there is no rating to stand beside."""
    is_rated = not math.isnan(overview.analysis.ratings.corrected[cell])
    return wording.share(overview.complained[cell]) if is_rated else ""


def error_bar(overview: Overview, cell: Cell, axis: Axis, others: Sequence[Mark] = ()) -> Text:
    ratings = overview.analysis.ratings
    values = ratings.corrected[cell], ratings.low[cell], ratings.high[cell]
    return axis.bar(*values, tone(overview, cell), marks=others)


def group_title(overview: Overview, group: int) -> Text:
    """Its name, marked if it is the user's own."""
    name = overview.analysis.labels[group]
    return line((f"{marks.OWN} {name}", "key") if overview.analysis.own[group] else name)


def _peers_name(overview: Overview, group: int) -> str:
    """Empty unless they are among these reviews."""
    kind = peers(overview.analysis).kind(group)
    return kind if kind in ("rivals", "others") else ""


def rating_facts(overview: Overview, cell: Cell) -> Text:
    """All about one rating, on a line."""
    ratings, name = overview.analysis.ratings, overview.analysis.attributes[cell[1]]
    if math.isnan(ratings.corrected[cell]):
        return line(f"No review judges {name}.")
    them = _peers_name(overview, cell[0])
    facts: list[Part] = [
        line((wording.label(name), "bold"), " ", wording.rating(ratings.corrected[cell])),
        f"likely {interval(ratings.low[cell], ratings.high[cell])}",
        f"{them} {wording.rating(overview.profiles.peers[cell])}" if them else "",
        f"{ratings.mentions[cell]:,} judge it",
        f"{complained(overview, cell)} complain",
    ]
    return joined(facts)


@dataclass(frozen=True)
class RatingRows:
    """A group's attributes on one axis, in lines `width` wide."""

    overview: Overview
    group: int
    width: int
    norms: Sequence[str] = ()  # a note for each attribute

    @cached_property
    def _peers(self) -> str:
        return _peers_name(self.overview, self.group)

    @cached_property
    def _room(self) -> int:
        return self.width - _NAME - _FIGURE - _SHARE - (_PEERS if self._peers else 0)

    @cached_property
    def _norms_width(self) -> int:
        """Beside peers, norms are shown only where there is room to spare."""
        needed = max((len(note) + 2 for note in self.norms if note), default=0)
        return needed if self._room - needed >= _LEAST_BAR * (3 if self._peers else 1) else 0

    @cached_property
    def _axis(self) -> Axis:
        lows = self.overview.analysis.ratings.low[self.group].tolist()
        least, _ = rounded_out([*lows, *self.overview.profiles.peers[self.group]], 1, WORST, BEST)
        return Axis(least, BEST, min(max(self._room - self._norms_width, _LEAST_BAR), _MOST_BAR))

    def header(self) -> Text:
        lead = " " * (_NAME - 2) + "rating".ljust(_FIGURE + 2)
        titles = "complain".rjust(_SHARE) + (f"│{self._peers}".rjust(_PEERS) if self._peers else "")
        return line((lead, "muted"), self._axis.ruler(), (titles, "muted"))

    def row(self, attribute: int) -> Text:
        overview, cell = self.overview, (self.group, attribute)
        theirs = overview.profiles.peers[cell]
        return line(
            fit(wording.label(overview.analysis.attributes[attribute]), _NAME - 1),
            " ",
            fit(figure(overview, cell), _FIGURE),
            error_bar(overview, cell, self._axis, [(theirs, "│", "level3")]),
            complained(overview, cell).rjust(_SHARE),
            (wording.rating(theirs).rjust(_PEERS) if self._peers else "", "muted"),
            f"  {self.norms[attribute]}" if self._norms_width else "",
        )
