"""Word vectors: read from a GloVe or word2vec text file, or learned from nothing."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

from absa_tui.base.errors import UserError
from trainer.baselines.tokens import PADDING, WordIndex

WordVectors = Mapping[str, NDArray[np.float32]]

RANDOM_SPREAD = 0.05
PRETRAINED_SPREAD = 0.3  # files differ tenfold in scale; one learning rate must suit them all


def read_vectors(path: Path, words: Iterable[str]) -> WordVectors:
    """The vectors of those lower-case `words` that the file has; "Paris" stands in for "paris"."""
    wanted = set(words)
    vectors: dict[str, NDArray[np.float32]] = {}
    size = 0
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            for number, line in enumerate(file, 1):
                if not size and all(field.isdecimal() for field in line.split()):
                    continue  # word2vec's first line: how many vectors, and how long
                size = size or len(line.split()) - 1
                word = line.split(maxsplit=1)[0] if line.strip() else ""
                key = word.lower()
                is_wanted = key in wanted and (word == key or key not in vectors)
                if is_wanted or not vectors:
                    name, vector = _parse(line, size, f"{path}, line {number}")
                    if is_wanted and name == word:  # GloVe has a few names with spaces
                        vectors[key] = vector
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror or error}") from error
    if not vectors:
        raise UserError(f"{path} has a vector for none of the words of these texts")
    return vectors


def _parse(line: str, size: int, place: str) -> tuple[str, NDArray[np.float32]]:
    name, *numbers = line.rsplit(maxsplit=size) or [""]
    try:
        vector = np.array(numbers, np.float32)
    except ValueError:
        vector = np.zeros(0, np.float32)
    if not size or len(vector) != size or not np.isfinite(vector).all():
        raise UserError(
            f"{place}: not a word and its vector. Give a GloVe or word2vec text file, "
            "not a binary or compressed one"
        )
    return name, vector


def embedding_layer(vocabulary: WordIndex, vectors: WordVectors, size: int) -> nn.Embedding:
    """As wide as the pretrained vectors, or `size` without any. Training adjusts them all."""
    size = next((len(vector) for vector in vectors.values()), size)
    weights = torch.randn(len(vocabulary), size) * RANDOM_SPREAD
    if vectors:
        pretrained = torch.from_numpy(np.stack(list(vectors.values())))
        rows = [vocabulary.numbers[word] for word in vectors]
        weights[rows] = pretrained * PRETRAINED_SPREAD / pretrained.square().mean().sqrt()
    weights[PADDING] = 0
    return nn.Embedding(len(weights), size, padding_idx=PADDING, sparse=True, _weight=weights)
