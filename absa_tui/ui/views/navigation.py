"""Going from a number to what is behind it, and the keys that several tabs share."""

from dataclasses import dataclass
from typing import Literal

from textual.binding import Binding
from textual.message import Message

from absa_tui.answers.quotes import QuoteFilter
from absa_tui.ui.in_hand import InHand

Destination = Literal["Ranking", "Incidents", "Changes", "Site", "Topic"]


@dataclass
class Drill(Message):
    """Show the view of this name. Esc comes back, to what was in hand before."""

    view: Destination
    in_hand: InHand


@dataclass
class ShowSentences(Message):
    """As `Drill`. The group, attribute and topic are those of `in_hand`."""

    in_hand: InHand
    wanted: QuoteFilter
    label: str = ""  # of `wanted.among`
    whole: bool = False


def sideways(action: str, name: str) -> list[Binding]:
    """The left and right keys, which call `action` with -1 and 1."""
    return [
        Binding("right", f"{action}(1)", name, key_display="←→"),
        Binding("l", f"{action}(1)", show=False),
        Binding("left,h", f"{action}(-1)", show=False),
    ]


BUSINESS_KEY = Binding("b", "screen.business", "business")
ALL_KEY = Binding("a", "screen.everyone", "all")
OWN_KEY = Binding("space", "own", "yours", tooltip="Mark this business as your own, or unmark it")
TOPIC_KEY = Binding("slash", "topic", "topic", tooltip="Choose any topic")
DETAILS_KEY = Binding("i", "screen.details", "details")
