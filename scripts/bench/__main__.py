"""python -m scripts.bench DATA [PART...]; run it on an otherwise idle machine."""

import os
import sys
import tempfile
from pathlib import Path

from absa_tui.base.storage import HOME_VARIABLE
from scripts.bench import exports, scale, screens, speed, startup
from scripts.bench.timing import report

_BUDGETS = {"key,": 100, "first paint": 500, "first matches": 500}  # milliseconds


def _screens(data: Path, scratch: Path) -> None:
    print("Keys, with a million sentences loaded")
    for name, seconds in screens.measure([scale.cached_large(data, scratch)]).items():
        budget = next((limit for kind, limit in _BUDGETS.items() if kind in name), None)
        report(
            name, f"{seconds * 1000:,.0f} ms", budget and seconds * 1000 / budget, f"{budget} ms"
        )


PARTS = {
    "speed": speed.measure,
    "startup": startup.measure,
    "screens": _screens,
    "exports": exports.measure,
    "scale": scale.measure,
}
SLOW_PARTS = {"uncached": scale.measure_uncached}  # half an hour on two cores


def main(data: str, *parts: str) -> None:
    if not Path(data, "reviews").is_dir():
        sys.exit(f"No reviews in {data}. Pass the data folder: make bench DATA=FOLDER")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ[HOME_VARIABLE] = str(Path(scratch, "home"))
        for part in parts or PARTS:
            (PARTS | SLOW_PARTS)[part](Path(data), Path(scratch))


if __name__ == "__main__":
    main(*sys.argv[1:])
