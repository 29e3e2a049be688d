"""Redraw docs/images/screen*.svg from the app on the demo: python -m scripts.screenshots"""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from absa_tui.analysis.settings import Settings
from absa_tui.base.storage import HOME_VARIABLE
from absa_tui.demo import DEMO_REVIEWS
from absa_tui.ui.app import AbsaApp
from absa_tui.ui.piloting import send, settle

IMAGES = Path(__file__).parents[1] / "docs" / "images"
SIZE = (132, 38)
SHOTS = {"screen": "left left left left down", "screen-quotes": "enter", "screen-trend": "7 down 6"}

_WEB_FONT = re.compile(r"@font-face \{.*?\}", re.DOTALL)  # Rich's links to a font on the web


async def draw() -> None:
    app = AbsaApp([DEMO_REVIEWS], Settings())
    async with app.run_test(size=SIZE) as pilot:
        await settle(pilot)
        for name, keys in SHOTS.items():
            for key in keys.split():
                send(app, key)
                await settle(pilot)
            picture = _WEB_FONT.sub("", app.export_screenshot(simplify=True))
            picture = picture.replace("<svg ", '<svg xml:space="preserve" ', 1)
            (IMAGES / f"{name}.svg").write_text(picture, "utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ[HOME_VARIABLE] = home
        os.environ.pop("NO_COLOR", None)
        asyncio.run(draw())
