"""Keys take effect in the order they were typed, however fast they come.

Textual sends each key to the focused widget at once, and acts on its binding later. So the letters
of a quickly typed "/cold" would run as commands before the search line had the focus.
"""

import asyncio
import time
from collections import deque
from typing import Any

from textual.app import App
from textual.events import Event

_POLL, _PATIENCE = 0.001, 2.0  # seconds


class TypeAhead:
    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self._waiting: deque[Event] = deque()
        self._released: Event | None = None
        self._releasing: asyncio.Task[None] | None = None

    @property
    def busy(self) -> bool:
        return self._releasing is not None and not self._releasing.done()

    async def caught_up(self) -> None:
        if self._releasing:
            await self._releasing

    def admits(self, event: Event) -> bool:
        """If not, the event is posted to the app again when its turn comes."""
        if event is self._released:
            self._released = None
            return True
        self._waiting.append(event)
        if not self.busy:
            self._releasing = asyncio.create_task(self._release())
        return False

    async def _release(self) -> None:
        while self._waiting and self._app.is_running:
            self._released = self._waiting.popleft()
            self._app.post_message(self._released)
            # Not by the queue's size: Textual takes a message out before it has finished the last.
            while self._released is not None and self._app.is_running:
                await asyncio.sleep(_POLL)
            deadline = time.monotonic() + _PATIENCE
            while self._has_work() and time.monotonic() < deadline:
                await asyncio.sleep(_POLL)

    def _has_work(self) -> bool:
        """Whether any message waits on the way from the focus up to the app."""
        if not (self._app.is_running and self._app.screen_stack):
            return False
        screen = self._app.screen
        way = (screen.focused or screen).ancestors_with_self
        return not screen.is_mounted or any(node.message_queue_size for node in way)
