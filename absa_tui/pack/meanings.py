"""What review words mean: a vector for each, and how much of each topic's opinions use it.

One table serves every pack. The encoder's own embeddings will not do: they have learned that all
dishes are alike.
"""

import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from absa_tui.base.arrays import Indices
from absa_tui.pack.loading import BUNDLED
from absa_tui.pack.scheme import Topic

MEANINGS = "words/meanings.npz"

_WORD = re.compile(r"[^\W_]+")
_HYPHENATED = re.compile(r"[^\W_]+(?:-[^\W_]+)+")
_VECTOR_STEPS, _SHARE_STEPS = 127, 1000


def words_in(text: str) -> list[str]:
    """In lower case; "wi-fi" gives "wifi" too."""
    text = text.lower()
    joined = [found.replace("-", "") for found in _HYPHENATED.findall(text)] if "-" in text else []
    return _WORD.findall(text) + joined


def topic_key(attribute: str, code: str) -> str:
    return f"{attribute}/{code}"


@dataclass(frozen=True)
class Meanings:
    words: Sequence[str]
    vectors: NDArray[np.float32]  # [words, width], of length 1
    usage: Mapping[str, NDArray[np.float32]]  # by `topic_key`: [words], shares of its opinions

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    def rows(self, words: Sequence[str]) -> Indices:
        """-1 for a word that is not here."""
        return np.array([self._rows.get(word, -1) for word in words], np.int64)

    def coverage(self, topic: Topic, chosen: NDArray[np.bool_]) -> float:
        """About what share of a pack's topic's opinions use any of the chosen words."""
        usage = self.usage.get(topic_key(topic.attribute, topic.code))
        return 0 if usage is None else float(usage[chosen].sum())

    def to_bytes(self) -> bytes:
        peaks = np.abs(self.vectors).max(1, keepdims=True)
        np.savez_compressed(
            stored := io.BytesIO(),
            words=np.array(self.words),
            vectors=np.rint(self.vectors / peaks * _VECTOR_STEPS).astype(np.int8),
            topics=np.array(list(self.usage)),
            usage=np.rint(np.array(list(self.usage.values())) * _SHARE_STEPS).astype(np.uint16),
        )
        return stored.getvalue()


@cache
def bundled_meanings() -> Meanings:
    with np.load(BUNDLED / MEANINGS) as stored:
        usage = stored["usage"].astype(np.float32) / _SHARE_STEPS
        return Meanings(
            stored["words"].tolist(),
            unit(stored["vectors"].astype(np.float32)),
            dict(zip(stored["topics"].tolist(), usage, strict=True)),
        )


def unit(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9))
