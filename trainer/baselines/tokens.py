"""Texts as lists of words, and lists of words as batches of numbers."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise

import numpy as np
import torch
from torch import Tensor

from absa_tui.base.arrays import Indices
from absa_tui.scoring.words import APOSTROPHES, find_words

PADDING, UNKNOWN = 0, 1
_PLAIN_APOSTROPHES = str.maketrans(dict.fromkeys(APOSTROPHES, "'"))


def plain(text: str) -> str:
    return text.lower().translate(_PLAIN_APOSTROPHES)


def tokenise(texts: Sequence[str]) -> list[list[str]]:
    """The words and symbols of each text, in lower case."""
    found = find_words([plain(text) for text in texts])
    spans = zip(found.starts.tolist(), found.ends.tolist(), strict=True)
    words = [found.text[start:end] for start, end in spans]
    return [words[start:end] for start, end in pairwise(found.first.tolist())]


class WordIndex:
    """Numbers the words that occur twice in training, and those that have a pretrained vector."""

    def __init__(self, documents: Iterable[Sequence[str]], pretrained: Iterable[str]) -> None:
        counts = Counter(chain.from_iterable(documents))
        words = {word for word, count in counts.items() if count > 1}.union(pretrained)
        self.numbers = {word: number for number, word in enumerate(sorted(words), UNKNOWN + 1)}

    def __len__(self) -> int:
        return len(self.numbers) + UNKNOWN + 1

    def encode(self, words: Sequence[str]) -> Indices:
        return np.array([self.numbers.get(word, UNKNOWN) for word in words] or [UNKNOWN], np.int64)


class Sequences:
    """Documents padded in front to a few lengths: batches fill up, and mates do not matter."""

    def __init__(self, documents: Sequence[Sequence[str]], vocabulary: WordIndex) -> None:
        self._words = [vocabulary.encode(document) for document in documents]
        counts = np.array([len(words) for words in self._words], np.int64)
        step = np.where(counts > 32, 16, 4)
        self.lengths: Indices = -(-counts // step) * step

    def batch(self, rows: Indices) -> tuple[Tensor, ...]:
        words = np.full((len(rows), self.lengths[rows[0]]), PADDING)
        for line, row in zip(words, rows, strict=True):
            line[-len(self._words[row]) :] = self._words[row]
        return torch.from_numpy(words), torch.from_numpy(words != PADDING)
