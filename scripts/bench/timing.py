"""Time calls and commands, and print each figure beside what it is measured against."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

COMMAND = str(Path(sys.executable).with_name("absa-tui"))


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float  # peak resident memory


def timed(call: Callable[[], object]) -> float:
    started = time.perf_counter()
    call()
    return time.perf_counter() - started


def run(*arguments: str | Path) -> Cost:
    """A whole process, from launch to exit."""
    started = time.perf_counter()
    with subprocess.Popen(arguments, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        assert process.stderr
        messages = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{arguments} failed:\n{messages.decode()}")
    unit = 1e6 if sys.platform == "darwin" else 1e3
    return Cost(time.perf_counter() - started, usage.ru_maxrss / unit)


def report(name: str, figure: str, ratio: float | None = None, of: str = "") -> None:
    print(f"  {name:<44}{figure:>22}" + (f"{ratio:>9.2f} × {of}" if ratio else ""), flush=True)
