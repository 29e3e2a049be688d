"""Messages and progress for the trainer, all on stderr."""

import time
from collections.abc import Iterator, Sequence
from typing import TypeVar

from rich import progress
from rich.console import Console

Item = TypeVar("Item")

LOG_SECONDS = 30

console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


def track(items: Sequence[Item], title: str) -> Iterator[Item]:
    """A bar with the time left on a terminal; a line twice a minute in a log."""
    if console.is_terminal:
        yield from progress.track(items, title, console=console)
        return
    started = logged = time.monotonic()
    for done, item in enumerate(items, 1):
        yield item
        if time.monotonic() - logged > LOG_SECONDS:
            logged = time.monotonic()
            minutes_left = (logged - started) / done * (len(items) - done) / 60
            console.print(f"{title}: {done / len(items):.0%}, {minutes_left:.1f} min left")
