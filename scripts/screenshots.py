"""Redraw docs/images/screen*.svg from the app on the demo: python -m scripts.screenshots [PACK]"""

import asyncio
import os
import re
import sys
import tempfile
from pathlib import Path

from textual.pilot import Pilot

from absa_tui.analysis.settings import Settings
from absa_tui.base.storage import HOME_VARIABLE
from absa_tui.demo import DEMO_REVIEWS
from absa_tui.ui.app import AbsaApp
from absa_tui.ui.piloting import screen_text, send, settle

IMAGES = Path(__file__).parents[1] / "docs" / "images"
SIZE = (132, 40)
# Each picture, and the keys that lead to it from the last. One in quotes is a line to move to.
SHOTS = {
    "screen": ["1", "“Problems”"],
    "screen-topic": ["enter"],
    "screen-ranking": ["2", "right", "right", "right"],
    "screen-incidents": ["5"],
    "screen-changes": ["t", "7", "a"],
}

_WEB_FONT = re.compile(r"@font-face \{.*?\}", re.DOTALL)  # Rich's links to a font on the web


async def _press(pilot: Pilot[None], key: str) -> None:
    send(pilot.app, key)
    await settle(pilot)


async def _move_to(pilot: Pilot[None], start: str) -> None:
    for _ in range(SIZE[1]):
        if f"▌{start}" in screen_text(pilot.app):
            return
        await _press(pilot, "down")
    raise LookupError(f"No line starts with {start}")


async def draw(settings: Settings) -> None:
    app = AbsaApp([DEMO_REVIEWS], settings)
    async with app.run_test(size=SIZE) as pilot:
        await settle(pilot)
        for name, steps in SHOTS.items():
            for step in steps:
                if step.startswith("“"):
                    await _move_to(pilot, step.strip("“”"))
                else:
                    await _press(pilot, step)
            picture = _WEB_FONT.sub("", app.export_screenshot(simplify=True))
            picture = picture.replace("<svg ", '<svg xml:space="preserve" ', 1)
            (IMAGES / f"{name}.svg").write_text(picture, "utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ[HOME_VARIABLE] = home
        os.environ.pop("NO_COLOR", None)
        asyncio.run(draw(Settings(model=Path(sys.argv[1]) if sys.argv[1:] else None)))
