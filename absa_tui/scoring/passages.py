"""Runs of a review's sentences that the encoder reads together."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from absa_tui.base.arrays import Indices, bounds, ranges, sum_runs

PASSAGE_WORDS = 120  # on average at most; passages end between sentences
LENGTH_STEP = 8  # padding to a multiple of this lets passages of similar length share a batch


@dataclass(frozen=True)
class Passages:
    """How a flat array of words divides into sentences, and those into passages."""

    sentence_lengths: Indices  # in words
    sizes: Indices  # in sentences

    def __len__(self) -> int:
        return len(self.sizes)

    @cached_property
    def first_sentences(self) -> Indices:
        return bounds(self.sizes)

    @cached_property
    def first_words(self) -> Indices:
        return bounds(self.sentence_lengths)[self.first_sentences]

    @cached_property
    def lengths(self) -> Indices:
        return np.diff(self.first_words)

    @cached_property
    def padded_lengths(self) -> Indices:
        """Each depends on its own passage alone, so that no batch changes what is read."""
        return -(-self.lengths // LENGTH_STEP) * LENGTH_STEP

    def sentences_of(self, rows: Indices) -> Indices:
        return ranges(self.first_sentences[rows], self.sizes[rows])

    def words_of(self, rows: Indices) -> Indices:
        return ranges(self.first_words[rows], self.lengths[rows])

    def padded(
        self, features: NDArray[np.int32], rows: Indices
    ) -> tuple[NDArray[np.int32], NDArray[np.bool_]]:
        """Passages of one padded length as [passages, words, features], and which are words."""
        is_word = np.arange(self.padded_lengths[rows[0]]) < self.lengths[rows, None]
        batch = np.zeros((*is_word.shape, features.shape[1]), np.int32)
        batch[is_word] = features[self.words_of(rows)]
        return batch, is_word


def cut_passages(sentence_lengths: Indices, review_sizes: Indices) -> Passages:
    """Cut each review, of `review_sizes` sentences, into passages of about equal length."""
    review_edges = bounds(review_sizes)
    reviews = np.repeat(np.arange(len(review_sizes)), review_sizes)
    word_edges = bounds(sentence_lengths)
    totals = sum_runs(sentence_lengths, review_edges)[reviews]
    middles = word_edges[:-1] - word_edges[review_edges[reviews]] + sentence_lengths // 2
    parts = middles * -(-totals // PASSAGE_WORDS) // totals
    opens = (np.diff(reviews, prepend=-1) != 0) | (np.diff(parts, prepend=-1) != 0)
    return Passages(sentence_lengths, np.diff(np.flatnonzero(opens), append=len(reviews)))
