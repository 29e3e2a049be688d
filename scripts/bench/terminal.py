"""Run a program in a pseudo-terminal, type into it, and read its screen. POSIX only."""

import os
import re
import select
import signal
import subprocess
import termios
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Self

import pyte

ENTER, ESCAPE, CTRL_P = "\r", "\x1b", "\x10"
BRIEF = r"(?s)What do I need to know.*Standing.*rows: [\d,]+ scored(?!.*not yet)"  # of all reviews
_COLUMNS, _LINES = 100, 32
_PATIENCE = 120  # seconds
_GLANCE = 0.05  # seconds


def _log_in(terminal: int) -> None:
    os.login_tty(terminal)
    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):  # nohup would pass on "ignore"
        signal.signal(number, signal.SIG_DFL)


class Terminal:
    def __init__(self, *command: str | Path, env: Mapping[str, str] = os.environ) -> None:
        self.text = ""
        self._screen = pyte.Screen(_COLUMNS, _LINES)
        self._stream = pyte.ByteStream(self._screen)
        self._ours, theirs = os.openpty()
        termios.tcsetwinsize(theirs, (_LINES, _COLUMNS))
        env = {name: value for name, value in env.items() if name not in ("COLUMNS", "LINES")}
        self.process = subprocess.Popen(command, env=env, preexec_fn=lambda: _log_in(theirs))
        os.close(theirs)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        self.wait_for_exit()
        os.close(self._ours)

    def type(self, keys: str) -> Self:
        os.write(self._ours, keys.encode())
        return self

    def wait_for(self, pattern: str) -> str:
        """Gives the first screen that matches."""
        self.wait_until(lambda: re.search(pattern, self.text), repr(pattern))
        return self.text

    def wait_until_gone(self, pattern: str) -> None:
        self.wait_until(lambda: not re.search(pattern, self.text), f"the end of {pattern!r}")

    def wait_for_exit(self) -> int:
        self.wait_until(lambda: self.process.returncode is not None, "the exit")
        return self.process.returncode

    def wait_until(self, done: Callable[[], object], awaited: str) -> None:
        deadline = time.monotonic() + _PATIENCE
        while not done():
            if self.process.returncode is not None or time.monotonic() > deadline:
                raise TimeoutError(f"Waited in vain for {awaited}. The screen:\n{self.text}")
            self.process.poll()
            if select.select([self._ours], [], [], _GLANCE)[0]:
                with suppress(OSError):  # how Linux says that the other end has closed
                    self._stream.feed(os.read(self._ours, 1 << 16))
                self.text = "\n".join(line.rstrip() for line in self._screen.display)
