"""Scores on disk, keyed by model, text and sides.

Each batch is one file that never changes, so a crash, a full disk or a second instance can cost
a batch but cannot corrupt one. No review text is stored.
"""

import secrets
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from absa_tui.base.arrays import Indices, ranges
from absa_tui.base.errors import UserError
from absa_tui.base.storage import cache_folder, make_private, replacing
from absa_tui.scores import Scores

Keys = NDArray[np.uint64]
Picked = TypeVar("Picked")

VERSION = 4  # raise it when the same pack would score a text differently
SIZE_CAP = 1 << 30  # bytes; about two million reviews


def _root() -> Path:
    return cache_folder() / "scores"


def _files() -> list[tuple[float, int, Path]]:
    """Every cached file's last use, size and path, the most recently used first."""
    found = []
    for path in _root().glob("*/*"):
        with suppress(OSError):  # another instance may be trimming
            status = path.stat()
            found.append((status.st_mtime, status.st_size, path))
    return sorted(found, reverse=True)


def clear_cache() -> int:
    """Remove all cached scores, and say how many bytes that freed."""
    freed = sum(size for _, size, _ in _files())
    shutil.rmtree(_root(), ignore_errors=True)
    return freed - sum(size for _, size, _ in _files())


def trim_cache() -> None:
    total = 0
    for _, size, path in _files():
        total += size
        if total > SIZE_CAP:
            with suppress(OSError):
                path.unlink()


def _read(path: Path, pick: Callable[[Mapping[str, Any]], Picked]) -> Picked | None:
    """None if the file cannot be read now. Only one that is surely damaged is removed."""
    try:
        with path.open("rb") as file, np.load(file) as stored:
            return pick(stored)
    except (BadZipFile, EOFError, KeyError, ValueError):
        with suppress(OSError):
            path.unlink()
    except Exception:  # a busy disk, too many open files, or damage that shows as anything at all
        pass
    return None


class ScoreCache:
    """A cache that cannot be read or written only costs time, so it raises nothing."""

    def __init__(self, fingerprint: str) -> None:
        self._folder = _root() / f"{VERSION}-{fingerprint}"

    def find(self, keys: Keys) -> Iterator[tuple[Indices, Scores]]:
        """Positions in `keys` with their scores; each position at most once."""
        order = np.argsort(keys)
        ordered, missing = keys[order], np.ones(len(keys), bool)
        for path in self._folder.glob("*.npz"):
            held = _read(path, lambda stored: stored["keys"])
            if held is None:
                continue
            first = np.searchsorted(ordered, held)
            copies = np.searchsorted(ordered, held, side="right") - first
            rows, sources = order[ranges(first, copies)], np.repeat(np.arange(len(held)), copies)
            wanted = missing[rows]
            scores = _read(path, Scores) if wanted.any() else None
            if scores is None:
                continue
            with suppress(OSError):
                path.touch()
            missing[rows] = False
            yield rows[wanted], scores.take(sources[wanted])

    def store(self, keys: Keys, scores: Scores) -> None:
        with suppress(OSError, UserError):
            for folder in (cache_folder(), _root(), self._folder):
                make_private(folder)
            path = self._folder / f"{secrets.token_hex(8)}.npz"
            with replacing(path, private=True) as partial, partial.open("wb") as file:
                np.savez(file, allow_pickle=False, keys=keys, **scores.stored())
