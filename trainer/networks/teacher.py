"""A pretrained transformer under the shared heads."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from absa_tui.base.arrays import Indices
from absa_tui.scoring.words import find_words
from trainer.networks.heads import Heads, Outputs

MAX_TOKENS = 256
LAYER_DECAY = 0.88
HEAD_SPEED_UP = 6


@dataclass(frozen=True)
class TeacherInputs:
    tokens: list[Indices]
    word_tokens: list[Indices]  # per sentence, the first token of each word

    @property
    def lengths(self) -> Indices:
        return np.array([len(tokens) for tokens in self.tokens])

    def batch(self, rows: Indices) -> tuple[Tensor, ...]:
        """Rows of one length; a word position of -1 is padding."""
        places = [torch.from_numpy(self.word_tokens[row]) for row in rows]
        tokens = torch.from_numpy(np.stack([self.tokens[row] for row in rows]))
        return tokens, nn.utils.rnn.pad_sequence(places, batch_first=True, padding_value=-1)


class Teacher(nn.Module):
    def __init__(self, name: str, attributes: int) -> None:
        from transformers import AutoModel, AutoTokenizer  # seconds to import

        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.encoder = AutoModel.from_pretrained(name)
        for module in self.encoder.modules():
            if isinstance(module, nn.Dropout):
                module.p = 0.0  # slow on a CPU, and a few passes do not need it
        self.heads = Heads(self.encoder.config.hidden_size, attributes)

    def inputs(self, texts: Sequence[str]) -> TeacherInputs:
        words = find_words(texts)
        encoded = self.tokenizer(
            list(texts), truncation=True, max_length=MAX_TOKENS, return_offsets_mapping=True
        )
        word_tokens = []
        for row, offsets in enumerate(encoded["offset_mapping"]):
            starts = words.starts[words.first[row] : words.first[row + 1]] - words.text_starts[row]
            token_ends = [end for _, end in offsets[:-1]]
            word_tokens.append(np.searchsorted(token_ends, starts, side="right"))
        return TeacherInputs([np.array(ids) for ids in encoded["input_ids"]], word_tokens)

    def forward(self, tokens: Tensor, word_tokens: Tensor) -> Outputs:
        states = self.encoder(input_ids=tokens).last_hidden_state
        words = states[torch.arange(len(states)).unsqueeze(1), word_tokens]
        outputs: Outputs = self.heads(words, word_tokens >= 0)
        return outputs

    def optimisers(self, learning_rate: float) -> list[torch.optim.Optimizer]:
        """Lower layers learn more slowly; the embeddings and the lowest sixth stay as they are."""
        layers = next(m for m in self.encoder.modules() if isinstance(m, nn.ModuleList))
        self.encoder.requires_grad_(False)
        groups: list[dict[str, Any]] = [
            {"params": list(self.heads.parameters()), "lr": learning_rate * HEAD_SPEED_UP}
        ]
        for depth, layer in enumerate(reversed(layers[len(layers) // 6 :])):
            layer.requires_grad_(True)
            rate = learning_rate * LAYER_DECAY**depth
            groups.append({"params": list(layer.parameters()), "lr": rate})
        return [torch.optim.AdamW(groups, fused=True)]
