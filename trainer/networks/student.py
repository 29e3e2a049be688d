"""The CNN-LSTM that ships: word embeddings, convolutions of widths 1 to 5, two BiLSTM layers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from absa_tui.base.arrays import Indices, bounds
from absa_tui.scoring.vocabulary import PADDING, Vocabulary
from absa_tui.scoring.words import find_words
from trainer.fitting.muon import Muon
from trainer.networks.heads import Heads, Outputs

WIDTH = 160
LAYERS = 2
# A filter of width w reads the neighbours at the first w offsets.
OFFSETS = (0, -1, 1, -2, 2)
REACH = max(OFFSETS)
DROPOUT = 0.1
_TEXTS_AT_ONCE = 20_000


@dataclass(frozen=True)
class StudentInputs:
    pieces: NDArray[np.int32]  # [words, PIECES]
    lengths: Indices

    @cached_property
    def first_words(self) -> Indices:
        return bounds(self.lengths)

    def batch(self, rows: Indices) -> tuple[Tensor, ...]:
        """Rows of one length, as [words, sentences, PIECES]."""
        words = self.first_words[rows] + np.arange(self.lengths[rows[0]])[:, None]
        return (torch.from_numpy(self.pieces[words]),)


def student_inputs(vocabulary: Vocabulary, texts: Sequence[str]) -> StudentInputs:
    pieces, lengths = [], []
    for start in range(0, len(texts), _TEXTS_AT_ONCE):
        words = find_words(texts[start : start + _TEXTS_AT_ONCE])
        pieces.append(vocabulary.encode(words).pieces)
        lengths.append(words.counts)
    return StudentInputs(np.concatenate(pieces), np.concatenate(lengths))


class Student(nn.Module):
    def __init__(self, vocabulary_size: int, attributes: int, width: int = WIDTH) -> None:
        super().__init__()
        self.embedding = nn.EmbeddingBag(
            vocabulary_size, width, mode="sum", sparse=True, padding_idx=PADDING
        )
        filters = width // len(OFFSETS)
        # All five convolutions as one matrix per offset, widest filters first.
        self.taps = nn.ModuleList(
            nn.Linear(width, width - index * filters, bias=index == 0)
            for index in range(len(OFFSETS))
        )
        self.lstms = nn.ModuleList(
            nn.LSTM(width, width // 2, bidirectional=True) for _ in range(LAYERS)
        )
        self.norms = nn.ModuleList(nn.LayerNorm(width) for _ in range(LAYERS + 2))
        self.heads = Heads(width, attributes)

    def encode(self, pieces: Tensor) -> Tensor:
        """[words, sentences, PIECES] to [sentences, words, width]."""
        length, count, _ = pieces.shape
        states = self.norms[0](self.embedding(pieces.flatten(0, 1)).unflatten(0, (length, count)))
        states = self._dropout(states)
        padded = functional.pad(states, (0, 0, 0, 0, REACH, REACH))
        convolved = self.taps[0](states)
        for offset, tap in zip(OFFSETS[1:], self.taps[1:], strict=True):
            part = tap(padded[REACH + offset : REACH + offset + length])
            convolved[..., : part.shape[-1]] += part
        states = states + convolved.relu()
        with torch.backends.mkldnn.flags(enabled=False, allow_tf32=None):  # slower on new shapes
            for lstm, norm in zip(self.lstms, self.norms[1:], strict=False):
                states = states + 2 * lstm(self._dropout(norm(states)))[0]
        encoded: Tensor = self.norms[-1](states)
        return encoded.transpose(0, 1)

    def _dropout(self, states: Tensor) -> Tensor:
        """One mask per sentence, which is far cheaper to draw than one per word."""
        if not self.training:
            return states
        return states * functional.dropout(torch.ones_like(states[0]), DROPOUT)

    def forward(self, pieces: Tensor) -> Outputs:
        outputs: Outputs = self.heads(self.encode(pieces))
        return outputs

    def optimisers(self, learning_rate: float) -> list[torch.optim.Optimizer]:
        inner = [*self.taps.parameters(), *self.lstms.parameters(), self.heads.hidden.weight]
        matrices = {parameter for parameter in inner if parameter.ndim == 2}
        rest = [
            p for p in self.parameters() if p not in matrices and p is not self.embedding.weight
        ]
        return [
            Muon([p for p in inner if p in matrices], learning_rate),
            torch.optim.AdamW(rest, learning_rate, weight_decay=0, fused=True),
            torch.optim.SparseAdam([self.embedding.weight], learning_rate * 2),
        ]
