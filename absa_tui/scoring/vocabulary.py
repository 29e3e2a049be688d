"""Words to the word pieces that the encoder reads. Each distinct word is tokenised once."""

import struct
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from absa_tui.base.accents import unaccented
from absa_tui.scoring.spelling import Speller, skeleton
from absa_tui.scoring.words import Words

PIECES = 4  # a word is the sum of at most this many pieces
PADDING, UNKNOWN = 0, 1
LONGEST_WORD = 40
REMEMBERED_WORDS = 200_000

# How a word was typed: one of three cases, plus RESPELLED if it was.
LOWER_CASE, CAPITALISED, UPPER_CASE, RESPELLED = range(4)
SHAPES = 2 * RESPELLED


@dataclass(frozen=True)
class Encoded:
    spellings: list[str]  # per word
    pieces: NDArray[np.int32]  # [words, PIECES], padded
    shapes: NDArray[np.int32]

    @cached_property
    def is_known(self) -> NDArray[np.bool_]:
        """Per word, whether the vocabulary holds it whole, as it was typed."""
        whole = (self.pieces[:, 0] > UNKNOWN) & (self.pieces[:, 1] == PADDING)
        return np.asarray(whole & (self.shapes < RESPELLED))


class Vocabulary:
    """The `common_words` entries after UNKNOWN are those that unknown words are respelled to."""

    def __init__(self, tokenizer_json: bytes, common_words: int = 0) -> None:
        self.tokenizer = Tokenizer.from_buffer(tokenizer_json)
        ids = range(UNKNOWN + 1, UNKNOWN + 1 + common_words)
        common = [str(self.tokenizer.id_to_token(one)) for one in ids]
        self._speller = Speller(common) if common else None
        self._packed = lru_cache(REMEMBERED_WORDS)(self._pack)

    def _pack(self, word: str) -> bytes:
        ids = self.tokenizer.encode(word).ids or [UNKNOWN]
        shape = _case(word)
        if (len(ids) > 1 or ids == [UNKNOWN]) and (respelled := self._respell(word, ids)):
            ids, shape = respelled, shape + RESPELLED
        return struct.pack(f"{PIECES + 1}i", *(ids + [PADDING] * PIECES)[:PIECES], shape)

    def _respell(self, word: str, ids: list[int]) -> list[int]:
        if self._speller is None:
            return []
        if word.isalpha():
            meant = self._speller.respell(self.tokenizer.normalizer.normalize_str(word), PIECES)
        else:  # a row of one emoji means what one does
            meant = [skeleton(word)] if ids == [UNKNOWN] else []
        return [one for one in map(self.tokenizer.token_to_id, meant) if one is not None]

    def encode(self, words: Words) -> Encoded:
        text, ends = words.text, np.minimum(words.ends, words.starts + LONGEST_WORD)
        spellings = [text[a:b] for a, b in zip(words.starts.tolist(), ends.tolist(), strict=True)]
        packed = np.frombuffer(b"".join(map(self._packed, spellings)), np.int32)
        columns = packed.reshape(-1, PIECES + 1)
        return Encoded(spellings, columns[:, :PIECES], columns[:, PIECES])

    def pieces_of(self, spellings: str) -> list[int]:
        """Of those of these words that the vocabulary holds whole."""
        pieces = map(self.tokenizer.token_to_id, unaccented(spellings).split())
        return [piece for piece in pieces if piece is not None]

    def lookup(self, spellings: str) -> NDArray[np.bool_]:
        """A table over first pieces, for `among`."""
        table = np.zeros(self.tokenizer.get_vocab_size(), bool)
        table[self.pieces_of(spellings)] = True
        return table


def _case(word: str) -> int:
    if not word[0].isupper():
        return LOWER_CASE
    return UPPER_CASE if len(word) > 1 and word.isupper() else CAPITALISED


def among(encoded: Encoded, table: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Per word, whether it is one of those that `table` was made from, in any letter case."""
    return table[encoded.pieces[:, 0]] & encoded.is_known
