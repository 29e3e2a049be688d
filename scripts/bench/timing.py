"""Time calls and commands, and print each figure beside what it is measured against."""

import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

COMMAND = str(Path(sys.executable).with_name("absa-tui"))

# A child's peak memory starts at its parent's, so the parent must be a small process.
_WATCH = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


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
    done = subprocess.run(
        [sys.executable, "-c", _WATCH, *arguments], capture_output=True, text=True
    )
    if done.returncode:
        sys.exit(f"{arguments} failed:\n{done.stderr}")
    seconds, memory = map(float, done.stdout.split())
    return Cost(seconds, memory / (1e6 if sys.platform == "darwin" else 1e3))


def report(name: str, figure: str, ratio: float | None = None, of: str = "") -> None:
    print(f"  {name:<44}{figure:>22}" + (f"{ratio:>9.2f} × {of}" if ratio else ""), flush=True)
