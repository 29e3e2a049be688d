"""What reading a labels file gives, and how its faults are reported."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from absa_tui.base.errors import UserError
from trainer.datasets.example import ABSENT, Example

FAULTS_SHOWN = 12


@dataclass(frozen=True)
class LabelsFile:
    path: Path
    examples: list[Example]
    places: list[str]  # per example, such as "row 7"
    first_named: dict[str, str]  # per attribute, the place that first names it
    note: str = ""  # how the file was understood, where that is not plain
    topics: dict[tuple[str, str], str] = field(default_factory=dict)  # by attribute and topic
    incidents: dict[str, str] = field(default_factory=dict)  # these two as `first_named`


def attribute_name(written: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", written).lower().split()).rstrip(".")


def mentioned(example: Example) -> list[str]:
    """The attributes that the sentence is known to have."""
    return [name for name, states in example.states.items() if ABSENT not in states]


def refuse(faults: Sequence[str]) -> None:
    """Raise all the faults at once, a line each, so that one edit can mend them."""
    if len(faults) > FAULTS_SHOWN:
        faults = [*faults[:FAULTS_SHOWN], f"... and {len(faults) - FAULTS_SHOWN:,} more."]
    if faults:
        raise UserError("\n".join(faults))
