"""The CNN-LSTM that ships: word embeddings, a convolution, and two BiLSTM layers over a passage."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from absa_tui.base.arrays import Indices
from absa_tui.scoring.features import MARKS, word_features
from absa_tui.scoring.passages import Passages
from absa_tui.scoring.vocabulary import PADDING, PIECES, RESPELLED, UNKNOWN, Vocabulary
from absa_tui.scoring.words import find_words
from trainer.datasets.example import Passage
from trainer.networks.heads import Heads, WordLogits
from trainer.networks.muon import Muon

LAYERS = 2
DROPOUT = 0.1
WORD_DROPOUT = 0.02  # the share of words read as unknown in training
FALSE_TYPOS = 0.01  # the share marked as respelled, since real typos are too few to learn from
_SENTENCES_AT_ONCE = 20_000


@dataclass(frozen=True)
class StudentInputs:
    features: NDArray[np.int32]  # one row a word
    passages: Passages

    @property
    def lengths(self) -> Indices:
        return self.passages.padded_lengths

    def batch(self, rows: Indices) -> tuple[Tensor, ...]:
        return tuple(map(torch.from_numpy, self.passages.padded(self.features, rows)))


def student_inputs(vocabulary: Vocabulary, passages: Sequence[Passage]) -> StudentInputs:
    sentences = [sentence for passage in passages for sentence in passage]
    features, lengths = [], []
    for start in range(0, len(sentences), _SENTENCES_AT_ONCE):
        some = sentences[start : start + _SENTENCES_AT_ONCE]
        words = find_words([sentence.text for sentence in some])
        encoded, sides = vocabulary.encode(words), np.array([sentence.side for sentence in some])
        features.append(word_features(encoded.pieces, encoded.shapes, words.counts, sides))
        lengths.append(words.counts)
    sizes = np.array([len(passage) for passage in passages])
    return StudentInputs(np.concatenate(features), Passages(np.concatenate(lengths), sizes))


class Student(nn.Module):
    def __init__(self, vocabulary_size: int, width: int, heads: Heads) -> None:
        super().__init__()
        self.embedding = nn.EmbeddingBag(
            vocabulary_size, width, mode="sum", sparse=True, padding_idx=PADDING
        )
        self.marks = nn.Parameter(torch.randn(MARKS, width) * 0.1)
        self.convolution = nn.Linear(3 * width, width)
        self.lstms = nn.ModuleList(
            nn.LSTM(width, width // 2, bidirectional=True) for _ in range(LAYERS)
        )
        self.gist = nn.Linear(width, width)
        self.norms = nn.ModuleList(nn.LayerNorm(width) for _ in range(LAYERS + 2))
        self.heads = heads
        # Skip connections from a word's embedding to its logits, by the name of the logits. Only
        # retrained packs have them: the encoder drops distinctions that its own outputs never
        # needed, and a few labels do not bring them back.
        self.skips = nn.ParameterDict()

    def read(self, features: Tensor, is_word: Tensor) -> tuple[Tensor, WordLogits]:
        """Each word's vector, and its logits with the skip connections added."""
        vectors, embeddings = self(features, is_word), self.unit_embeddings(features[is_word])
        words = self.heads(vectors)
        skipped = {n: getattr(words, n) + embeddings @ skip.T for n, skip in self.skips.items()}
        return vectors, words._replace(**skipped)

    def unit_embeddings(self, features: Tensor) -> Tensor:
        """`features` has one row a word."""
        return functional.normalize(self.embedding(features[:, :PIECES].contiguous()))

    def forward(self, features: Tensor, is_word: Tensor) -> Tensor:
        """Padded passages to one vector a word, in the passages' order."""
        states = self._dropout(self.norms[0](self._embed(features.transpose(0, 1))))
        padded = functional.pad(states, (0, 0, 0, 0, 1, 1))
        states = states + self.convolution(torch.cat([padded[:-2], states, padded[2:]], -1)).relu()
        states = states + 2 * self.lstms[0](self._dropout(self.norms[1](states)))[0]
        # The mean of the passage tells every word at once whether the writer is pleased.
        normed = self.norms[2](states)
        states = states + 2 * self.lstms[1](self._dropout(normed + self.gist(normed.mean(0))))[0]
        passages, places = is_word.nonzero(as_tuple=True)
        words = states.flatten(0, 1).index_select(0, places * len(is_word) + passages)
        vectors: Tensor = self.norms[-1](words)
        return vectors

    def _embed(self, features: Tensor) -> Tensor:
        flat = features.flatten(0, 1)
        pieces, marks = flat[:, :PIECES].clone(), flat[:, PIECES:].long()
        if self.training:
            lots = torch.rand(len(flat))
            dropped = (lots < WORD_DROPOUT) & (pieces[:, 0] != PADDING)
            pieces[dropped] = PADDING
            pieces[dropped, 0] = UNKNOWN
            marks[(lots > 1 - FALSE_TYPOS) & (marks[:, 0] < RESPELLED), 0] += RESPELLED
        marked = functional.one_hot(marks, MARKS).sum(1).float() @ self.marks
        embedded: Tensor = (self.embedding(pieces) + marked).unflatten(0, features.shape[:2])
        return embedded

    def _dropout(self, states: Tensor) -> Tensor:
        """One mask per passage, which is far cheaper to draw than one per word."""
        if not self.training:
            return states
        return states * functional.dropout(torch.ones_like(states[0]), DROPOUT)

    def optimisers(self, learning_rate: float) -> list[torch.optim.Optimizer]:
        layers = (self.convolution, self.lstms, self.gist, self.heads.hidden, self.heads.mixer)
        matrices = [p for layer in layers for p in layer.parameters() if p.ndim == 2]
        taken = {*matrices, self.embedding.weight}
        rest = [parameter for parameter in self.parameters() if parameter not in taken]
        return [
            Muon(matrices, learning_rate),
            torch.optim.AdamW(rest, learning_rate, weight_decay=0, fused=True),
            torch.optim.SparseAdam([self.embedding.weight], learning_rate * 2),
        ]
