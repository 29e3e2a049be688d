"""Unlabelled sentences from reviews, split exactly as the app splits them."""

from collections.abc import Iterator, Set

import numpy as np

from absa_tui.base.arrays import Indices
from absa_tui.reviews import Reviews
from absa_tui.scoring.language import ENGLISH, LanguageTeller
from absa_tui.scoring.splitting import Splitter
from absa_tui.scoring.vocabulary import Vocabulary
from absa_tui.scoring.words import find_words
from trainer.datasets.example import sentence_key

_REVIEWS_AT_ONCE = 1000


def english_sentences(
    reviews: Reviews, rows: Indices, tokenizer: bytes, punkt: bytes
) -> Iterator[str]:
    vocabulary = Vocabulary(tokenizer)
    teller, splitter = LanguageTeller(vocabulary), Splitter(vocabulary, punkt)
    for start in range(0, len(rows), _REVIEWS_AT_ONCE):
        texts = reviews.texts(rows[start : start + _REVIEWS_AT_ONCE])
        words = find_words(texts)
        encoded = vocabulary.encode(words)
        edges = splitter.split(words, encoded)
        english = teller.languages(texts, words, encoded) == ENGLISH.encode()
        kept = english[np.searchsorted(words.first, edges[:-1], side="right") - 1]
        starts, ends = words.starts[edges[:-1][kept]], words.ends[edges[1:][kept] - 1]
        for first, last in zip(starts.tolist(), ends.tolist(), strict=True):
            yield " ".join(words.text[first:last].split())


def distinct(sentences: Iterator[str], excluded: Set[str] = frozenset()) -> list[str]:
    """One of each sentence, but none whose `sentence_key` is excluded."""
    by_key: dict[str, str] = {}
    for sentence in sentences:
        by_key.setdefault(sentence_key(sentence), sentence)
    return [sentence for key, sentence in by_key.items() if key and key not in excluded]
