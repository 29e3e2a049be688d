"""Find the words of a text with array operations, so that no Python loop runs per word."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from absa_tui.base.arrays import Indices, bounds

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
