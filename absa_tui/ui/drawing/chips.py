"""A row of alternatives, of which one is chosen."""

from collections.abc import Sequence

from rich.text import Text

from absa_tui.ui.drawing.text import clickable, joined, line


def chips(names: Sequence[str], chosen: int, action: str, width: int) -> Text:
    """A click calls `action` with a chip's place. Those on the left give way to the chosen one."""
    drawn = [
        clickable(
            line((f" {name} ", "chosen") if place == chosen else (name, "muted")),
            f"{action}({place})",
        )
        for place, name in enumerate(names)
    ]
    gap = "  " if joined(drawn, "  ").cell_len <= width else " "
    first = 0
    while first < chosen and joined(drawn[first : chosen + 2], gap).cell_len > width:
        first += 1
    row = joined(drawn[first:], gap)
    row.truncate(max(width, 1), overflow="ellipsis")
    return row
