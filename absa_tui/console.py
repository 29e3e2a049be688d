"""What the command says on stderr."""

import re
import sys
from contextlib import suppress

# Control characters, and those that turn the direction of text around.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]+")


def harmless(text: str) -> str:
    """One line that a terminal will only print."""
    return _UNSAFE.sub(" ", text)


def say(message: str) -> None:
    with suppress(OSError):  # nobody listening is no reason to lose the output
        if sys.stderr:
            print(harmless(message), file=sys.stderr, flush=True)
