"""How long the app takes to paint its first frame, to answer a key, and to search."""

import asyncio
import inspect
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from textual.pilot import Pilot

from absa_tui.analysis.settings import Settings
from absa_tui.ui.app import AbsaApp, share_processor
from absa_tui.ui.piloting import send, settle

SIZE = (132, 40)
SEARCHES = ("the", "breakfast", "zzzz")  # in most reviews, in some, in none

# A name, the keys that lead up to it, and the key that is timed.
KEYS = (
    ("brief: next line", "", "down"),
    ("brief: last line", "", "end"),
    ("ranking", "", "2"),
    ("ranking: next row", "", "down"),
    ("ranking: last row", "", "end"),
    ("a site's page", "", "enter"),
    ("the next site's page", "", "left"),
    ("ranking: next column", "escape", "left"),
    ("ranking: sort", "", "s"),
    ("a rating's details", "", "i"),
    ("a rating's sentences", "escape", "enter"),
    ("problems", "", "3"),
    ("problems of all businesses", "", "a"),
    ("a topic's page", "right right", "enter"),
    ("a topic's page: next site", "", "down"),
    ("dishes", "", "4"),
    ("dishes of all businesses", "", "a"),
    ("incidents of all businesses", "", "5"),
    ("trend of all businesses", "", "6"),
    ("changes of all businesses", "", "7"),
    ("list of businesses", "8", "b"),
    ("quotes: all attributes", "enter", "backspace"),
    ("quotes: next page", "", "pagedown"),
    ("quotes: last page", "", "end"),
    ("quotes: whole review", "", "enter"),
    ("quotes: next attribute", "escape", "right"),
)

_FIRST_PAINT = """
import os, sys
from functools import partialmethod
from absa_tui.command import cli  # timed too, as the command imports it
from absa_tui.analysis.settings import Settings
from absa_tui.ui import app

app.OpeningScreen.action_read = lambda screen: os._exit(0)  # called once the frame is drawn
app.AbsaApp.run = partialmethod(app.AbsaApp.run, headless=True)
app.launch([app.Path(sys.argv[1])], Settings())
"""


class _WatchedApp(AbsaApp):
    CSS_PATH = str(Path(inspect.getfile(AbsaApp)).with_name(AbsaApp.CSS_PATH))

    def __init__(self, paths: Sequence[Path]) -> None:
        super().__init__(paths, Settings())
        self.painted, self.painted_at = asyncio.Event(), 0.0

    def post_display_hook(self) -> None:
        if not self.painted.is_set():
            self.painted_at = time.perf_counter()
            self.painted.set()


def measure(paths: Sequence[Path]) -> dict[str, float]:
    """Seconds, on an input whose scores are cached.

    "key" is until the next frame is drawn, and "answer" until all that it began is shown.
    """
    started = time.perf_counter()
    subprocess.run([sys.executable, "-c", _FIRST_PAINT, str(paths[0])], check=True)
    first_paint = time.perf_counter() - started
    share_processor()
    return {"first paint": first_paint, **asyncio.run(_drive(paths))}


async def _press(pilot: Pilot[None], keys: Sequence[str]) -> None:
    for key in keys:
        send(pilot.app, key)
        await settle(pilot)


async def _drive(paths: Sequence[Path]) -> dict[str, float]:
    seconds, started = {}, time.perf_counter()
    app = _WatchedApp(paths)
    async with app.run_test(size=SIZE) as pilot:
        await settle(pilot)
        seconds["brief shown"] = time.perf_counter() - started
        for name, before, key in KEYS:
            await _press(pilot, before.split())
            started = time.perf_counter()
            app.painted.clear()
            send(app, key)
            await asyncio.wait_for(app.painted.wait(), 60)
            seconds[f"key, {name}"] = app.painted_at - started
            await settle(pilot)
            seconds[f"answer, {name}"] = time.perf_counter() - started
        for term in SEARCHES:
            await _press(pilot, ["slash", *term[:-1]])
            started = time.perf_counter()
            send(pilot.app, term[-1])
            await settle(pilot, despite="all matches")
            seconds[f"search for '{term}': first matches"] = time.perf_counter() - started
            await settle(pilot)
            seconds[f"search for '{term}': all counted"] = time.perf_counter() - started
            await _press(pilot, ["escape"])
    return seconds
