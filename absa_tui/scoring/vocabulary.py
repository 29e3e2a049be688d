"""Words to the word pieces that the encoder reads. Each distinct word is tokenised once."""

import struct
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from absa_tui.scoring.words import Words

PIECES = 4  # a word is the sum of at most this many pieces
PADDING, UNKNOWN = 0, 1
LONGEST_WORD = 40
REMEMBERED_WORDS = 200_000


@dataclass(frozen=True)
class Encoded:
    spellings: list[str]  # per word
    pieces: NDArray[np.int32]  # [words, PIECES], padded

    @cached_property
    def is_known(self) -> NDArray[np.bool_]:
        """Per word, whether the vocabulary holds it whole."""
        return np.asarray((self.pieces[:, 0] > UNKNOWN) & (self.pieces[:, 1] == PADDING))


class Vocabulary:
    def __init__(self, tokenizer_json: bytes) -> None:
        self.tokenizer = Tokenizer.from_buffer(tokenizer_json)
        self._pieces = lru_cache(REMEMBERED_WORDS)(self._tokenise)

    def _tokenise(self, word: str) -> bytes:
        ids = self.tokenizer.encode(word).ids or [UNKNOWN]
        return struct.pack(f"{PIECES}i", *(ids + [PADDING] * PIECES)[:PIECES])

    def encode(self, words: Words) -> Encoded:
        text, ends = words.text, np.minimum(words.ends, words.starts + LONGEST_WORD)
        spellings = [text[a:b] for a, b in zip(words.starts.tolist(), ends.tolist(), strict=True)]
        pieces = np.frombuffer(b"".join(map(self._pieces, spellings)), np.int32)
        return Encoded(spellings, pieces.reshape(-1, PIECES))

    def lookup(self, spellings: str) -> NDArray[np.bool_]:
        """A table over first pieces, for `among`; words the vocabulary lacks are left out."""
        table = np.zeros(self.tokenizer.get_vocab_size(), bool)
        ids = (self.tokenizer.token_to_id(word) for word in spellings.split())
        table[[one for one in ids if one is not None]] = True
        return table


def among(encoded: Encoded, table: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Per word, whether it is one of those that `table` was made from, in any letter case."""
    return table[encoded.pieces[:, 0]] & encoded.is_known
