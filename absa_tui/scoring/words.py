"""Find the words of a text with array operations, so that no Python loop runs per word."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

Indices = NDArray[np.int64]

SPACE, LETTER, APOSTROPHE, SYMBOL = range(4)
APOSTROPHES = "'\u2019\u2018`\u00b4"


def _kind(character: str) -> int:
    category = unicodedata.category(character)
    if category[0] in "ZC" or "\ufe00" <= character <= "\ufe0f":  # selectors that follow emoji
        return SPACE
    if character in APOSTROPHES:
        return APOSTROPHE
    return LETTER if category[0] in "LNM" else SYMBOL


_ASCII_KINDS = np.array([_kind(chr(code)) for code in range(128)], np.uint8)


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def ranges(starts: Indices, lengths: Indices) -> Indices:
    """The concatenation of `arange(start, start + length)` over all pairs."""
    shift = starts - (np.cumsum(lengths) - lengths)
    indices = np.repeat(shift, lengths)
    indices += np.arange(len(indices))
    return indices


def bounds(lengths: ArrayLike) -> Indices:
    """Where each of some consecutive runs starts, and where the last one ends."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def sum_runs(values: ArrayLike, run_bounds: Indices) -> Indices:
    """The sum of whole numbers within each run; runs may be empty."""
    return np.diff(bounds(values)[run_bounds])


@dataclass(frozen=True)
class Words:
    """The words of many texts. A word is a run of letters and digits, or of one symbol."""

    text: str  # the texts, joined by line breaks
    codes: NDArray[np.uint32]
    starts: Indices  # per word, in `text`
    ends: Indices
    is_symbol: NDArray[np.bool_]
    text_starts: Indices  # per text, in `text`, plus one past the last
    first: Indices  # per text, the index of its first word, plus the number of words

    @property
    def counts(self) -> Indices:
        return np.diff(self.first)


def find_words(texts: Sequence[str]) -> Words:
    text = "\n".join(texts) + "\n"
    codes = code_points(text)
    kinds = _ASCII_KINDS.take(codes, mode="clip")
    wide = np.flatnonzero(codes > 127)
    distinct, inverse = np.unique(codes[wide], return_inverse=True)
    kinds[wide] = np.array([_kind(chr(code)) for code in distinct.tolist()], np.uint8)[inverse]

    marks = np.flatnonzero(kinds == APOSTROPHE)
    inside_word = (kinds[marks - 1] == LETTER) & (kinds[marks + 1] == LETTER)
    kinds[marks] = np.where(inside_word, LETTER, SYMBOL)

    changes = np.ones(len(codes), bool)
    changes[1:] = (kinds[1:] != kinds[:-1]) | ((kinds[1:] == SYMBOL) & (codes[1:] != codes[:-1]))
    edges = np.flatnonzero(changes)
    runs = np.flatnonzero(kinds[edges] != SPACE)
    starts, ends = edges[runs], edges[runs + 1]

    text_starts = bounds([len(one) + 1 for one in texts])
    first = np.searchsorted(starts, text_starts)
    return Words(text, codes, starts, ends, kinds[starts] == SYMBOL, text_starts, first)
