"""Slow work runs in named threads, and its result comes back on the app's own.

Textual's thread workers would hold up quitting until a long read ends, so a worker here only
awaits a thread that can be left behind.
"""

import asyncio
import sys
import threading
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from textual.dom import DOMNode

from absa_tui.base.errors import UserError
from absa_tui.base.faults import report_fault

Done = TypeVar("Done")

_PREFIX = "job: "


def explain(error: Exception) -> str:
    return str(error) if isinstance(error, UserError) else report_fault(error)


class Jobs:
    """A job replaces the last one of its name, and those of one name never run side by side."""

    def __init__(self, owner: DOMNode) -> None:
        self._owner = owner
        self._turns: dict[str, threading.Lock] = defaultdict(threading.Lock)

    def start(
        self,
        name: str,
        work: Callable[[], Done],
        done: Callable[[Done], object] | None = None,
        failed: Callable[[Exception], object] | None = None,
        *,
        writes: bool = False,
    ) -> None:
        """A job that `writes` is never replaced, and is waited for on quitting."""
        future: Future[Done] = Future()
        turn = self._turns[name]
        if writes:
            future.set_running_or_notify_cancel()  # from here on it cannot be cancelled

        def run() -> None:
            with turn:
                if writes or future.set_running_or_notify_cancel():
                    try:
                        future.set_result(work())
                    except Exception as error:
                        future.set_exception(error)

        async def deliver() -> None:
            try:
                result = await asyncio.wrap_future(future)
            except Exception as error:
                (failed or self.report)(error)
            else:
                if done:
                    done(result)

        threading.Thread(target=run, name=_PREFIX + name, daemon=not writes).start()
        self._owner.run_worker(deliver, name, group=name, exclusive=not writes)  # type: ignore[arg-type]

    def report(self, error: Exception) -> None:
        self._owner.app.notify(explain(error), severity="error", timeout=12)


def wind_down(patience: float) -> bool:
    """Wait for the jobs that write, and briefly for the rest. Whether all have ended."""
    threads = [thread for thread in threading.enumerate() if thread.name.startswith(_PREFIX)]
    for thread in threads:
        thread.join(patience / len(threads))
        if thread.is_alive() and not thread.daemon:
            print("Waiting for a file to be written…", file=sys.stderr)
            thread.join()
    return not any(thread.is_alive() for thread in threads)
