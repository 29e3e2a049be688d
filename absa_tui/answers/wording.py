"""Numbers and lists as a user reads them, so that one thing looks the same everywhere."""

import math
from collections.abc import Sequence
from datetime import date

UNKNOWN = "–"


def plural(noun: str) -> str:
    return f"{noun}es" if noun.endswith(("s", "sh")) else f"{noun}s"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun if number == 1 else plural(noun)}"


def share(value: float) -> str:
    """Some is never rounded to none, nor most to all."""
    if math.isnan(value):
        return UNKNOWN
    if 0.0001 < value <= 0.005:
        return "<1%"
    return ">99%" if 0.995 <= value < 0.9999 else f"{value:.0%}"


def rating(value: float) -> str:
    return UNKNOWN if math.isnan(value) else f"{value:.1f}"


def stars(value: float) -> str:
    """A difference in mean stars. Small ones keep a second decimal."""
    return f"{star_figure(value)} stars"


def star_figure(value: float) -> str:
    if math.isnan(value):
        return UNKNOWN
    return f"{value:.2f}" if 0.005 <= value < 0.095 else f"{value:.1f}"


def day(value: date) -> str:
    return f"{value.day} {value:%b %Y}"


def label(name: str) -> str:
    """A code such as "room_service" as a heading."""
    return name[:1].upper() + name[1:].replace("_", " ")


def in_sentence(name: str) -> str:
    """A heading in running text: "Room size" loses its capital, "Wi-Fi" and "TV" keep theirs."""
    return name.lower() if name[1:] == name[1:].lower() else name


def listed(items: Sequence[str], last: str = "and") -> str:
    """With a comma before the last "and" where the items hold one of their own."""
    if len(items) < 2:
        return "".join(items)
    comma = "," if any(" and " in item for item in items) else ""
    return f"{', '.join(items[:-1])}{comma} {last} {items[-1]}"


def ordinal(number: int) -> str:
    if 10 <= number % 100 <= 20:
        return f"{number:,}th"
    return f"{number:,}" + {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")


def quoted(phrases: Sequence[str]) -> str:
    return ", ".join(f"“{phrase}”" for phrase in phrases)
