"""Lines of styled text. Strings pass through `line`, so none is read as markup or escape codes."""

import math
import re
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

from rich.console import Console
from rich.style import Style
from rich.text import Text

Part = str | Text | tuple[str | Text, str | Style]

_BLANKS = "\t-\r\x85\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069"  # line ends and bidi controls
_CONTROLS = "\x00-\x1f\x7f-\x9f\ud800-\udfff"
UNSAFE = re.compile(f"([{_BLANKS}])|[{_CONTROLS}]")
DOT = (" · ", "faint")

_MEASURER = Console()


def plain(text: str) -> str:
    """Safe for a terminal, and as long as before, so that spans keep their places."""
    return UNSAFE.sub(lambda found: " " if found[1] else "�", text)


def line(*parts: Part) -> Text:
    joined = Text()
    for part in parts:
        content, style = part if isinstance(part, tuple) else (part, "")
        if isinstance(content, str):
            joined.append(plain(content), style)
            continue
        if style:
            content = content.copy()
            content.stylize_before(style)
        joined.append_text(content)
    return joined


def fit(part: Part, width: int) -> Text:
    """Exactly `width` cells: padded, or cut with an ellipsis."""
    text = line(part)
    if width <= 0:
        return Text()
    text.truncate(width, overflow="ellipsis", pad=True)
    return text


def spread(left: Part, right: Part, width: int) -> Text:
    """One at each end; the left one gives way."""
    end = line(right)
    return line(fit(left, width - end.cell_len - 1), " ", end) if end else fit(left, width)


def wrap(part: Part, width: int) -> list[Text]:
    return list(line(part).wrap(_MEASURER, max(width, 8), overflow="fold"))


def hanging(lead: Part, indent: int, part: Part, width: int) -> list[Text]:
    """`part` wrapped to the right of `lead`."""
    return beside([lead], indent, wrap(part, width - indent))


def tabulated(facts: Sequence[tuple[str, str]], width: int) -> list[Text]:
    """Headings, each with its text beside it."""
    indent = min(max((len(heading) for heading, _ in facts), default=0) + 2, width // 3)
    return [
        drawn
        for heading, text in facts
        for drawn in beside(
            wrap((heading, "muted"), indent - 1), indent, wrap(text, width - indent)
        )
    ]


def rule(width: int, title: Part = "") -> Text:
    """A line across, after the title if there is one."""
    start = line(title)
    start.truncate(max(width - 2, 1), overflow="ellipsis")
    if start:
        start.append(" ")
    return line(start, ("─" * (width - start.cell_len), "faint"))


def beside(left: Sequence[Part], width: int, right: Sequence[Part]) -> list[Text]:
    """Two columns of lines, the first `width` cells wide."""
    return [line(fit(a, width), b) for a, b in zip_longest(left, right, fillvalue="")]


def centred(parts: Sequence[Part], width: int, height: int) -> list[Text]:
    """Paragraphs in the middle of an empty area."""
    lines = [wrapped for part in parts for wrapped in wrap(part, min(width - 4, 72))]
    top = [Text()] * max((height - len(lines)) * 2 // 5, 0)
    return top + [line(" " * ((width - one.cell_len) // 2), one) for one in lines]


def clickable(part: Part, action: str) -> Text:
    return line((line(part), Style(meta={"action": action})))


def press(key: str, label: str, shown: str = "") -> Text:
    """A key and what it does. A click presses it."""
    return clickable(line((shown or key, "key"), (f" {label}", "muted")), f"simulate_key({key!r})")


def joined(parts: Sequence[Part], between: Part = DOT) -> Text:
    """The parts that are not empty."""
    return line(between).join(text for text in map(line, parts) if text)


def number(value: float, form: str = ".1f") -> str:
    """A dash for NaN, and never a negative zero."""
    if math.isnan(value):
        return "–"
    sign = "+" if form.startswith("+") else ""
    return format(value, f"{sign}z{form.removeprefix('+')}").replace("-", "−")


def interval(low: float, high: float, form: str = ".1f") -> str:
    return "" if math.isnan(low) else f"{number(low, form)} to {number(high, form)}"


def name_paths(paths: Sequence[Path]) -> str:
    more = f" and {len(paths) - 1:,} more" if len(paths) > 1 else ""
    return (paths[0].absolute().name or str(paths[0])) + more
