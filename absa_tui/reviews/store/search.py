"""Find terms in UTF-8, in any letter case, by array work: sift the places, then check each."""

from collections.abc import Sequence
from operator import xor

import numpy as np
from numpy.typing import NDArray

END = b"\0"  # follows each string, and occurs in none that is searched
_CASE = 0x20  # the bit that tells "a" from "A"
_GRAM = 3  # bytes

Places = NDArray[np.intp]


class Search:
    def __init__(self, terms: Sequence[str]) -> None:
        terms = [term for term in terms if term and "\0" not in term]
        # Most Latin letters differ from their capitals in one bit. For others the text is folded.
        self._folds = not all(map(_has_simple_case, terms))
        self.terms = dict(_masked(term.casefold() if self._folds else term) for term in terms)
        # A term of four bytes has a gram at an even place, wherever it starts.
        self._sifted = [term for term in self.terms if len(term) > _GRAM and len(self.terms) > 2]
        grams = b"".join(term[at : at + _GRAM] + END for term in self._sifted for at in (0, 1))
        self._grams = _Sieve(grams, _GRAM)
        self._starts = _Sieve(b"".join(term[:4] for term in self._sifted), 4)

    def strings(self, block: bytes) -> Places:
        """The numbers of the block's strings that hold a term, in no order and with repeats."""
        if self._folds:
            block = block.decode().casefold().encode()
        size = len(block)
        block += END * (max(map(len, self.terms)) + 16)
        words = np.ndarray(len(block) - 7, "<u8", block, strides=1)  # eight bytes from each place
        shared = self._near_any(block, size) if self._sifted else np.empty(0, np.intp)
        at_shared, found = words[shared], []
        for term, mask in self.terms.items():
            places = shared if term in self._sifted else _near_one(block, size, term)
            seen = at_shared if term in self._sifted else words[places]
            places = places[_begin_with(seen, term, mask)]
            for at in range(8, len(term) if len(places) else 0, 8):
                places = places[_begin_with(words[places + at], term[at:], mask[at:])]
            found.append(places)
        ends = np.flatnonzero(np.frombuffer(block, np.uint8, size) == END[0])
        return np.searchsorted(ends, np.concatenate(found))

    def _near_any(self, block: bytes, size: int) -> Places:
        """Where any of many terms may start, at a cost that does not grow with their number."""
        halves = (
            4 * self._grams.passes(np.frombuffer(block, "<u4", size // 4 + 1, offset)) + offset
            for offset in (0, 2)
        )
        even = np.concatenate(list(halves))
        places = np.concatenate([even, even[even > 0] - 1])
        return places[self._starts.passes(np.ndarray(size + 8, "<u4", block, strides=1)[places])]


class _Sieve:
    """Lets through the 4-byte words that begin like one of the given ones, and a few others."""

    def __init__(self, words: bytes, width: int) -> None:
        # For a narrower width, the multiplier pushes the other bytes out.
        self._multiplier = np.uint32(0x9E3779B1 << 8 * (4 - width) & 0xFFFFFFFF)
        self._known = np.zeros(1 << 16, bool)
        self._known[self._hashes(np.frombuffer(words, "<u4"))] = True

    def passes(self, words: NDArray[np.uint32]) -> Places:
        return np.flatnonzero(self._known.take(self._hashes(words)))

    def _hashes(self, words: NDArray[np.uint32]) -> NDArray[np.uint32]:
        hashes = words | np.uint32(_CASE * 0x01010101)
        hashes *= self._multiplier
        hashes >>= 16
        return hashes


def _has_simple_case(term: str) -> bool:
    small, capital = _encoded(term.lower()), _encoded(term.upper())
    return len(small) == len(capital) and set(map(xor, small, capital)) <= {0, _CASE}


def _masked(term: str) -> tuple[bytes, bytes]:
    """A term, and the bits of it that count."""
    if not _has_simple_case(term):
        return _encoded(term), b"\xff" * len(_encoded(term))
    small, capital = _encoded(term.lower()), _encoded(term.upper())
    return small, bytes(0xFF ^ bits for bits in map(xor, small, capital))


def _encoded(term: str) -> bytes:
    return term.encode(errors="surrogatepass")


def _near_one(block: bytes, size: int, term: bytes) -> Places:
    """Where one term may start: its first, middle and last bytes are there."""
    folded = np.frombuffer(block, np.uint8) | np.uint8(_CASE)
    first, middle, last = (
        folded[at : at + size] == term[at] | _CASE for at in (0, len(term) // 2, len(term) - 1)
    )
    return np.flatnonzero(first & middle & last)


def _begin_with(words: NDArray[np.uint64], term: bytes, mask: bytes) -> NDArray[np.bool_]:
    wanted, counted = (np.uint64(int.from_bytes(each[:8], "little")) for each in (term, mask))
    found: NDArray[np.bool_] = words & counted == wanted & counted
    return found
