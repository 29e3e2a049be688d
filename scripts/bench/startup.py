"""From launch to the first frame and to the brief on screen, with --demo and nothing cached."""

import time
from pathlib import Path
from statistics import median

from scripts.bench.speed import BINARY
from scripts.bench.terminal import BRIEF, Terminal
from scripts.bench.timing import COMMAND, report

_LAUNCHES = 5
_RATINGS_BUDGET = 4  # seconds
_PROGRAMS = {
    "command": Path(COMMAND),
    "binary": BINARY,
    "folder build": BINARY.with_name("absa-tui-folder") / BINARY.name,
}


def _launch(program: Path) -> tuple[float, float]:
    started = time.perf_counter()
    with Terminal(program, "--demo", "--no-cache") as terminal:
        terminal.wait_for("absa-tui")
        painted = time.perf_counter() - started
        terminal.wait_for(BRIEF)
        rated = time.perf_counter() - started
        terminal.type("q").wait_for_exit()
    return painted, rated


def measure(data: Path, scratch: Path) -> None:
    print(f"Launch with --demo in a terminal, no cache, median of {_LAUNCHES}")
    for name, program in _PROGRAMS.items():
        if program.exists():
            launches = [_launch(program) for _ in range(_LAUNCHES)]
            painted, rated = map(median, zip(*launches, strict=True))
            report(f"{name}, first frame", f"{painted:.2f} s")
            share = rated / _RATINGS_BUDGET
            report(f"{name}, brief", f"{rated:.2f} s", share, f"{_RATINGS_BUDGET} s")
