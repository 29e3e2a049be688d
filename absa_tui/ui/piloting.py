"""Drive the app with no terminal: for the tests, the benchmark and the screenshots."""

import asyncio
from contextlib import suppress
from typing import Any

from textual.app import App
from textual.dom import DOMNode
from textual.drivers.headless_driver import HeadlessDriver
from textual.events import Key, Resize
from textual.geometry import Size
from textual.pilot import Pilot
from textual.worker import WorkerCancelled

from absa_tui.ui.app import AbsaApp

_CHARACTERS = {"space": " "}


async def _drain(pilot: Pilot[Any]) -> None:
    """Until no message is queued and the screen is drawn."""
    app = pilot.app
    assert isinstance(app, AbsaApp)
    while True:
        await asyncio.sleep(0)
        await app.type_ahead.caught_up()
        await pilot.pause(0)
        if app._exception:
            raise app._exception
        if not (app.type_ahead.busy or _is_stirring(app)):
            return


def _is_stirring(app: App[Any]) -> bool:
    screen = app.screen
    unlaid = app._resize_event or screen._layout_required or not screen._compositor.widgets
    nodes: list[DOMNode] = [app, screen, *screen.walk_children()]
    return bool(unlaid or screen._callbacks or any(node.message_queue_size for node in nodes))


async def settle(pilot: Pilot[Any], *, despite: str = "") -> None:
    """Until no job is left, but perhaps one named `despite`, and the screen is drawn."""
    while True:
        await _drain(pilot)
        busy = [w for w in pilot.app.workers if not w.is_finished and w.name != despite]
        if not busy:
            return
        with suppress(WorkerCancelled):
            await busy[0].wait()


def send(app: App[Any], key: str) -> None:
    """As Pilot's `press`, without its wait for an idle processor. Names are Textual's."""
    app.post_message(Key(key, key if len(key) == 1 else _CHARACTERS.get(key)))


def resize(app: App[Any], width: int, height: int) -> None:
    assert isinstance(app._driver, HeadlessDriver)
    size = app._driver._size = Size(width, height)
    app.post_message(Resize(size, size))


def screen_text(app: App[Any]) -> str:
    """The top screen as plain text."""
    lines = (strip.text.rstrip() for strip in app.screen._compositor.render_strips())
    return "\n".join(lines) + "\n"
