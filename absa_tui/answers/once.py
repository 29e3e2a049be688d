"""Compute an answer once for an analysis, however many screens, pages and sheets draw it."""

import threading
from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

from absa_tui.analysis import Analysis

Answer = TypeVar("Answer")


def once(compute: Callable[[Analysis], Answer]) -> Callable[[Analysis], Answer]:
    """The answer goes when its analysis does, so it must not refer to the analysis."""
    known: WeakKeyDictionary[Analysis, Answer] = WeakKeyDictionary()
    lock = threading.Lock()

    @wraps(compute)
    def remembered(analysis: Analysis) -> Answer:
        if analysis not in known:  # no lock, so that drawing never waits for a newer analysis
            with lock:
                if analysis not in known:
                    known[analysis] = compute(analysis)
        return known[analysis]

    return remembered
