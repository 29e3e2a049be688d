"""A pretrained transformer that gives one vector a word, under the shared heads."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from absa_tui.base.arrays import Indices, bounds
from absa_tui.scoring.sides import DISLIKED, LIKED, NO_SIDE
from absa_tui.scoring.words import find_words
from trainer.datasets.example import Passage
from trainer.networks.heads import Heads

MAX_TOKENS = 384
LENGTH_STEP = 4
LAYER_DECAY = 0.9
HEAD_SPEED_UP = 12
FROZEN_SHARE = 0.3  # of the layers, from the bottom
_SIDE_HEADINGS = {LIKED: "Liked: ", DISLIKED: "Disliked: "}


@dataclass(frozen=True)
class TeacherInputs:
    tokens: list[Indices]
    word_tokens: list[Indices]  # per passage, the first token of each word
    padding: int

    @property
    def lengths(self) -> Indices:
        steps = [math.ceil(len(tokens) / LENGTH_STEP) for tokens in self.tokens]
        return np.array(steps, np.int64) * LENGTH_STEP

    def batch(self, rows: Indices) -> tuple[Tensor, ...]:
        """The padded tokens, which of them are real, and each word's place among them all."""
        counts = np.array([len(self.tokens[row]) for row in rows])
        length = -(-counts.max() // LENGTH_STEP) * LENGTH_STEP
        is_token = np.arange(length) < counts[:, None]
        tokens = np.full(is_token.shape, self.padding)
        tokens[is_token] = np.concatenate([self.tokens[row] for row in rows])
        places = [index * length + self.word_tokens[row] for index, row in enumerate(rows)]
        return tuple(map(torch.from_numpy, (tokens, is_token, np.concatenate(places))))


def _joined(passage: Passage) -> tuple[str, list[int]]:
    """The passage as a person would read it, and where each sentence starts."""
    text, starts, side = "", [], NO_SIDE
    for sentence in passage:
        if text:
            text += " " if text[-1] in ".!?" and sentence.side == side else "\n"
        if sentence.side != side:
            text += _SIDE_HEADINGS.get(sentence.side, "")
        starts.append(len(text))
        text, side = text + sentence.text, sentence.side
    return text, starts


class Teacher(nn.Module):
    """Only the lowest `layers` are kept: the top ones serve pretraining more than any task."""

    def __init__(self, name: str, layers: int, heads: Heads) -> None:
        from transformers import AutoModel, AutoTokenizer  # seconds to import

        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.encoder = AutoModel.from_pretrained(
            name,
            num_hidden_layers=layers,
            hidden_dropout_prob=0,  # slow on a CPU, and a few passes do not need it
            attention_probs_dropout_prob=0,
            attn_implementation="eager",  # on a CPU the fused kernel is far slower in bfloat16
        )
        width = heads.hidden.in_features
        self.narrow = nn.Sequential(
            nn.Linear(self.encoder.config.hidden_size, width), nn.LayerNorm(width)
        )
        self.heads = heads

    def inputs(self, passages: Sequence[Passage]) -> TeacherInputs:
        texts, sentence_starts = zip(*map(_joined, passages), strict=True)
        words = find_words([sentence.text for passage in passages for sentence in passage])
        shifts = np.concatenate(sentence_starts) - words.text_starts[:-1]
        starts = words.starts + np.repeat(shifts, words.counts)
        edges = words.first[bounds([len(passage) for passage in passages])]
        encoded = self.tokenizer(
            list(texts), truncation=True, max_length=MAX_TOKENS, return_offsets_mapping=True
        )
        word_tokens = [
            np.searchsorted([end for _, end in offsets[:-1]], starts[first:last], side="right")
            for offsets, first, last in zip(
                encoded["offset_mapping"], edges, edges[1:], strict=False
            )
        ]
        tokens = [np.array(ids) for ids in encoded["input_ids"]]
        return TeacherInputs(tokens, word_tokens, self.tokenizer.pad_token_id)

    def forward(self, tokens: Tensor, is_token: Tensor, word_tokens: Tensor) -> Tensor:
        states = self.encoder(input_ids=tokens, attention_mask=is_token).last_hidden_state
        vectors: Tensor = self.narrow(states.flatten(0, 1).index_select(0, word_tokens))
        return vectors

    def optimisers(self, learning_rate: float) -> list[torch.optim.Optimizer]:
        """Lower layers learn more slowly; the embeddings and the lowest stay as they are."""
        layers = next(m for m in self.encoder.modules() if isinstance(m, nn.ModuleList))
        self.encoder.requires_grad_(False)
        new = [*self.narrow.parameters(), *self.heads.parameters()]
        groups: list[dict[str, Any]] = [{"params": new, "lr": learning_rate * HEAD_SPEED_UP}]
        for depth, layer in enumerate(reversed(layers[round(len(layers) * FROZEN_SHARE) :])):
            layer.requires_grad_(True)
            rate = learning_rate * LAYER_DECAY**depth
            groups.append({"params": list(layer.parameters()), "lr": rate})
        return [torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)]
