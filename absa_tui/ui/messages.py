"""What a screen asks of the app."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from textual.message import Message
from textual.screen import Screen

from absa_tui.analysis.settings import Settings


@dataclass
class Open(Message):
    """Read these paths. Without `settings`, as the command line said."""

    paths: Sequence[Path]
    settings: Settings | None = None


@dataclass
class ShowScreen(Message):
    """Put this screen in the place of all others."""

    screen: Screen[None]
