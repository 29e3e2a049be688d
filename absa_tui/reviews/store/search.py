"""Find terms in a block of strings."""

from collections.abc import Collection, Iterator

import numpy as np
from numpy.typing import NDArray

END = b"\0"  # follows each string, and occurs in none
_GRAM = 3  # bytes

Positions = NDArray[np.intp]


def find_terms(block: bytes, terms: Collection[bytes]) -> Positions:
    """A place in each string that holds a term, in no order and with repeats.

    `bytes.find` takes a pass for each term, and a search has a dozen spellings. Here they share
    one pass, which is about four times as fast for 13 to 19 terms.
    """
    shared = [term for term in terms if len(term) > _GRAM and len(terms) > 2]
    found = [np.fromiter(_first_places(block, t), np.intp) for t in terms if t not in shared]
    if shared:
        padded = block + END * (max(map(len, shared)) + 8)
        letters, near = np.frombuffer(padded, np.uint8), _near_any(padded, len(block), shared)
        firsts = letters[near]
        for term in shared:
            places = near[firsts == term[0]]
            for at in reversed(range(1, len(term))):
                places = places[letters[places + at] == term[at]]
            found.append(places)
    return np.concatenate([np.empty(0, np.intp), *found])


def _first_places(block: bytes, term: bytes) -> Iterator[int]:
    place = block.find(term)
    while place >= 0:
        yield place
        place = block.find(term, block.index(END, place))


def _near_any(block: bytes, size: int, terms: list[bytes]) -> Positions:
    """Where a term may start: its first or its second three bytes stand at an even place."""

    def hashes(words: bytes, count: int = -1, offset: int = 0) -> NDArray[np.uint32]:
        # The multiplier pushes the fourth byte out.
        grams: NDArray[np.uint32] = np.frombuffer(words, "<u4", count, offset)
        return (grams * np.uint32(0x3779B100) >> 16).astype(np.uint32, copy=False)

    known = np.zeros(1 << 16, bool)
    known[hashes(b"".join(term[at : at + _GRAM] + END for term in terms for at in (0, 1)))] = True
    halves = [
        4 * np.flatnonzero(known.take(hashes(block, size // 4 + 1, at))) + at for at in (0, 2)
    ]
    even = np.concatenate(halves)
    return np.concatenate([even, even[even > 0] - 1])
