"""Texts to the sentences that are scored: the one path of the app and the trainer."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from absa_tui.base.arrays import Indices, bounds, ranges
from absa_tui.pack import ENGLISH, Language
from absa_tui.scoring.language import LanguageTeller
from absa_tui.scoring.sides import Sides
from absa_tui.scoring.splitting import FIRST_EMOJI, Splitter
from absa_tui.scoring.vocabulary import Vocabulary
from absa_tui.scoring.words import find_words


@dataclass(frozen=True)
class WordPlaces:
    """One row a word."""

    sentences: Indices
    starts: Indices  # code points in the sentence
    ends: Indices
    is_symbol: NDArray[np.bool_]
    is_emoji: NDArray[np.bool_]


@dataclass(frozen=True)
class Segments:
    """The sentences of those texts that are in one of the pack's languages."""

    languages: NDArray[np.bytes_]  # per text
    sizes: Indices  # per text, in sentences
    reviews: Indices  # per sentence, its text
    starts: Indices  # code points in the text
    ends: Indices
    sides: NDArray[np.int8]
    lengths: Indices  # in words
    words: WordPlaces
    pieces: NDArray[np.int32]  # per word
    shapes: NDArray[np.int32]


class Segmenter:
    def __init__(
        self, vocabulary: Vocabulary, punkt_json: bytes, languages: Sequence[Language]
    ) -> None:
        self._vocabulary = vocabulary
        self._teller = LanguageTeller(vocabulary, languages)
        self._splitter = Splitter(vocabulary, punkt_json, languages)
        self._codes = [language.code.encode() for language in languages]

    def segment(
        self, texts: Sequence[str], sides: Sides | None = None, *, split: bool = True
    ) -> Segments:
        """Unless `split`, each text is taken for one sentence, whatever its language."""
        words = find_words(texts)
        encoded = self._vocabulary.encode(words)
        languages = np.empty(len(texts), "S3")
        languages[:] = self._teller.languages(texts, words, encoded) if split else ENGLISH

        edges = self._splitter.split(words, encoded, languages) if split else np.unique(words.first)
        reviews = np.searchsorted(words.first, edges[:-1], side="right") - 1
        is_read = np.isin(languages, self._codes)[reviews]
        reviews, firsts, lengths = reviews[is_read], edges[:-1][is_read], np.diff(edges)[is_read]

        kept, origins = ranges(firsts, lengths), np.repeat(words.starts[firsts], lengths)
        is_symbol = words.is_symbol[kept]
        places = WordPlaces(
            np.repeat(np.arange(len(lengths)), lengths),
            words.starts[kept] - origins,
            words.ends[kept] - origins,
            is_symbol,
            is_symbol & (words.codes[words.starts[kept]] >= FIRST_EMOJI),
        )
        starts = words.starts[firsts] - words.text_starts[reviews]
        return Segments(
            languages,
            np.bincount(reviews, minlength=len(texts)),
            reviews,
            starts,
            starts + places.ends[bounds(lengths)[1:] - 1],
            (sides or Sides.none(len(texts))).at(reviews, starts),
            lengths,
            places,
            encoded.pieces[kept],
            encoded.shapes[kept],
        )
