"""Shares of reviews that complain or praise, as a table with error bars."""

import math
from dataclasses import dataclass
from functools import cached_property

from rich.text import Text

from absa_tui.answers import marks, wording
from absa_tui.answers.problems import SMALLEST_GAIN, Finding
from absa_tui.ui.drawing.bars import Axis, rounded_out
from absa_tui.ui.drawing.text import Part, fit, line, tabulated

_DIRECTIONS = {"rising": marks.RISING, "falling": marks.FALLING, "": " "}
_COUNT, _SHARE, _PEERS, _GAIN = 5, 9, 9, 7
_LEAST_BAR, _MOST_BAR = 12, 41


def side_style(praised: bool) -> str:
    return "level5" if praised else "level1"


@dataclass(frozen=True)
class FindingTable:
    """The rows are topics of one group, or groups on one topic."""

    width: int
    longest_name: int
    most: float  # the greatest share that the axis must hold
    praised: bool
    peers: str  # what they are called; empty for no such column

    @cached_property
    def _room(self) -> int:
        """For the name and the bar."""
        peers, gain = _PEERS if self.peers else 0, 0 if self.praised else _GAIN
        return self.width - _COUNT - _SHARE - peers - gain

    @cached_property
    def _name_width(self) -> int:
        return max(min(self.longest_name + 3, self._room - _LEAST_BAR), 8)

    @cached_property
    def _axis(self) -> Axis:
        _, most = rounded_out([0, self.most], 0.05 if self.most < 0.2 else 0.1, 0, 1)
        return Axis(0, most, min(self._room - self._name_width, _MOST_BAR))

    def header(self, noun: str) -> Text:
        verb = "praise" if self.praised else "complain"
        lead = fit(noun, self._name_width + _COUNT + _SHARE - len(verb) - 3)
        titles = f"│{self.peers}".rjust(_PEERS) if self.peers else ""
        titles += "" if self.praised else "costs".rjust(_GAIN)
        ruler = self._axis.ruler(wording.share)
        return line((lead, "muted"), (f"{verb}   ", "muted"), ruler, (titles, "muted"))

    def row(self, name: Part, found: Finding) -> Text:
        style = side_style(found.praised) if found.clear else "level3"
        versus = (marks.BETTER if found.praised else marks.WORSE) if found.clear else " "
        if math.isnan(found.peer_rate):
            style, versus = "level3", " "
        share = f"{wording.share(found.rate)}{versus}{_DIRECTIONS[found.direction]} "
        theirs = [(found.peer_rate, "│", "muted")] if self.peers else []
        gain = f"{wording.star_figure(found.gain)}★" if found.gain >= SMALLEST_GAIN else ""
        return line(
            fit(name, self._name_width),
            (f"{found.count:,}".rjust(_COUNT), "muted"),
            (share.rjust(_SHARE), style),
            self._axis.bar(found.rate, found.low, found.high, style, marks=theirs),
            (wording.share(found.peer_rate).rjust(_PEERS) if self.peers else "", "muted"),
            "" if self.praised else gain.rjust(_GAIN),
        )


def finding_details(found: Finding, business: str, width: int) -> list[Text]:
    facts = [
        ("Share", f"{found.count:,} of {found.reviews:,} reviews, {found.rate:.1%}"),
        ("95% interval", f"{found.low:.1%} to {found.high:.1%}"),
    ]
    if not math.isnan(found.peer_rate):
        gap = "beyond chance" if found.clear else "not clearly above it"
        facts.append(("Like for like", f"{found.peers} {found.peer_rate:.1%}; {gap}"))
    if found.gain >= SMALLEST_GAIN:
        span = f"{found.gain_low:.3f} to {found.gain_high:.3f}"
        facts.append(("Stars at stake", f"{found.gain:.3f} (95%: {span})"))
    return [line((f"{found.name} at {business}", "bold")), *tabulated(facts, width)]
