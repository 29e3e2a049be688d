"""What the command says on stderr."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

# Control characters, and those that turn the direction of text around.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]+")


def harmless(text: str) -> str:
    """One line that a terminal will only print."""
    return _UNSAFE.sub(" ", text)


def say(message: str) -> None:
    with suppress(OSError):  # nobody listening is no reason to lose the output
        if sys.stderr:
            print(harmless(message), file=sys.stderr, flush=True)


@contextmanager
def activity(title: str) -> Iterator[Callable[[str, float, str], None]]:
    """A progress bar, on a terminal only. Yields a function of title, share done and detail."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda *_: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress

    columns = "{task.description}", BarColumn(14), "{task.fields[detail]}"
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, refresh_per_second=4) as bar:
        task = bar.add_task(title, total=None, detail="")
        yield lambda title, share, detail: bar.update(
            task, description=title, completed=share, total=1, detail=detail
        )
