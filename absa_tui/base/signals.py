"""Being told to stop."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_STOPPING = [known for known in signal.Signals if known.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]
_SHELL_STATUS = 128  # plus the signal's number


@contextmanager
def unwinding_when_stopped() -> Iterator[None]:
    """Python's own way to die of these signals skips every `finally`, and so all cleaning up."""
    fatal = [number for number in _STOPPING if signal.getsignal(number) == signal.SIG_DFL]
    for number in fatal:
        signal.signal(number, lambda received, _: sys.exit(_SHELL_STATUS + received))
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
