"""Strings in a file, one after another, so that a million of them take no memory."""

import threading
from array import array
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice, pairwise
from typing import IO

import numpy as np
from numpy.typing import NDArray

from absa_tui.base.accents import unaccented, unaccented_utf8
from absa_tui.reviews.store.search import END, find_terms

BLOCK = 1 << 19  # bytes read at once for a search; the processor's cache holds them


class Strings:
    """Filled by one thread; then any thread may fetch and search."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._lock = file, threading.Lock()
        self._starts = array("q", [0])  # of each string, and of the next to come

    def __len__(self) -> int:
        return len(self._starts) - 1

    def extend(self, encoded: Sequence[bytes]) -> None:
        self._file.write(END.join([*encoded, b""]))
        self._file.flush()
        ends = accumulate((len(each) + 1 for each in encoded), initial=self._starts[-1])
        self._starts.extend(islice(ends, 1, None))

    def fetch(self, rows: NDArray[np.int64]) -> list[str]:
        return [self._read(row, row + 1)[:-1].decode() for row in rows.tolist()]

    def holding(self, terms: Sequence[str]) -> NDArray[np.bool_]:
        """For each string, whether it contains any of the terms, in whatever case and accents."""
        found = np.zeros(len(self), bool)
        bare = [unaccented(term) for term in terms if term and "\0" not in term]
        wanted = {term.casefold().encode(errors="replace") for term in bare}
        is_ascii = all(map(str.isascii, bare))
        for first, last in self._blocks():
            block = unaccented_utf8(self._read(first, last))
            block = block.lower() if is_ascii else block.decode().casefold().encode()
            ends = np.flatnonzero(np.frombuffer(block, np.uint8) == END[0])
            found[first + np.searchsorted(ends, find_terms(block, wanted))] = True
        return found

    def _blocks(self) -> Iterator[tuple[int, int]]:
        firsts = np.searchsorted(self._starts, range(0, self._starts[-1], BLOCK))
        return pairwise(sorted({*firsts.tolist(), len(self)}))

    def _read(self, first: int, last: int) -> bytes:
        with self._lock:
            self._file.seek(self._starts[first])
            return self._file.read(self._starts[last] - self._starts[first])
