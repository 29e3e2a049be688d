"""Redraw docs/images/report.png from the demo, with chromium: python -m scripts.report_picture"""

import html
import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from absa_tui import analyse
from absa_tui.demo import DEMO_REVIEWS

PICTURE = Path(__file__).parents[1] / "docs" / "images" / "report.png"
DESK, PHONE, HEIGHT, MARGIN = 960, 390, 900, 24  # pixels


def side_by_side(report: str) -> str:
    frames = "".join(
        f'<iframe srcdoc="{html.escape(report)}" width="{width}" height="{HEIGHT}"'
        ' style="border: 0; border-radius: 10px; flex: none"></iframe>'
        for width in (DESK, PHONE)
    )
    layout = f"display: flex; gap: {MARGIN}px; margin: {MARGIN}px; background: #dfe4ea"
    return f'<body style="{layout}">{frames}</body>'


def draw(model: str | None = None) -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
        report = Path(folder, "report.html")
        analyse(DEMO_REVIEWS, model=model, saved=False).write(report)
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page(offline=True)
        tab.set_viewport_size({"width": DESK + PHONE + 3 * MARGIN, "height": HEIGHT + 2 * MARGIN})
        tab.set_content(side_by_side(report.read_text("utf-8")))
        tab.screenshot(path=PICTURE)


if __name__ == "__main__":
    draw(*sys.argv[1:])
