"""What a network should output for each sentence, as arrays, and the loss against it."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from absa_tui.base.arrays import Indices, ranges
from absa_tui.scoring.words import find_words
from trainer.datasets.example import ABSENT, Example
from trainer.networks.heads import LEVELS, Outputs

Halves = NDArray[np.float16]

UNMARKED = -1
SPAN_WEIGHT = 0.35
OWNER_WEIGHT = 0.1
DOMINANCE_WEIGHT = 0.7


@dataclass(frozen=True)
class Targets:
    """Labels give the set of allowed states (`soft` is false); a network gives probabilities."""

    soft: NDArray[np.bool_]  # [sentences]
    weights: Halves  # [sentences, attributes]; 0 for another domain's attributes
    states: Halves  # [sentences, attributes, 7]
    dominant: Halves  # [sentences, attributes]; all 0 where unknown
    word_counts: Indices  # [sentences]
    spans: Halves  # [words, 2]; UNMARKED where the source has no spans
    owners: Halves  # [words, attributes]: whose span the word is in

    def __len__(self) -> int:
        return len(self.soft)

    @property
    def first_words(self) -> Indices:
        return np.cumsum(self.word_counts) - self.word_counts

    def take(self, rows: Indices, first_words: Indices | None = None) -> "Targets":
        """Some rows. Pass `first_words` when taking many times."""
        first = self.first_words if first_words is None else first_words
        words = ranges(first[rows], self.word_counts[rows])
        return Targets(
            self.soft[rows],
            self.weights[rows],
            self.states[rows],
            self.dominant[rows],
            self.word_counts[rows],
            self.spans[words],
            self.owners[words],
        )

    def widened(self, attributes: int) -> "Targets":
        """With further outputs, of which nothing is asked."""
        extra = attributes - self.weights.shape[1]
        padded: dict[str, Any] = {}
        for name in ("weights", "states", "dominant", "owners"):
            array = getattr(self, name)
            padded[name] = np.pad(array, [(0, 0), (0, extra), (0, 0)][: array.ndim])
        return replace(self, **padded)


def concatenate(parts: Sequence[Targets]) -> Targets:
    return Targets(*(np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(Targets)))


def from_examples(
    examples: Sequence[Example], outputs: Sequence[str | None], weight: float = 1.0
) -> Targets:
    """`outputs` names the attribute of each network output; None for those of another domain."""
    words = find_words([example.text for example in examples])
    columns = {name: column for column, name in enumerate(outputs) if name}
    weights = np.zeros((len(examples), len(outputs)), np.float16)
    weights[:, list(columns.values())] = weight
    states = np.zeros((*weights.shape, LEVELS + 1), np.float16)
    dominant = np.zeros_like(weights)
    spans = np.full((len(words.starts), 2), UNMARKED, np.float16)
    owners = np.zeros((len(words.starts), len(outputs)), np.float16)
    for row, example in enumerate(examples):
        for name, column in columns.items():
            states[row, column, [state - ABSENT for state in example.allowed(name)]] = 1
        if example.dominant in columns:
            dominant[row, columns[example.dominant]] = 1
        origin = words.text_starts[row]
        for role, marked in enumerate((example.targets, example.opinions)):
            if marked is None:
                continue
            spans[words.first[row] : words.first[row + 1], role] = 0
            for span in marked:
                first = np.searchsorted(words.ends, origin + span.start, side="right")
                last = np.searchsorted(words.starts, origin + min(span.end, len(example.text)))
                spans[first:last, role] = 1
                if span.attribute in columns:
                    owners[first:last, columns[span.attribute]] = 1
    soft = np.zeros(len(examples), bool)
    return Targets(soft, weights, states, dominant, words.counts, spans, owners)


def word_mask(word_counts: Indices, width: int) -> Tensor:
    return torch.arange(width) < torch.from_numpy(word_counts).unsqueeze(1)


def loss(outputs: Outputs, targets: Targets) -> Tensor:
    """Summed over the batch, so that a small batch counts for less."""
    weights, states, dominant, spans, owners = (
        torch.from_numpy(array).float()
        for array in (
            targets.weights,
            targets.states,
            targets.dominant,
            targets.spans,
            targets.owners,
        )
    )
    soft = torch.from_numpy(targets.soft).unsqueeze(1)
    log_states = outputs.state_log_probabilities()
    matched = (states * log_states).sum(-1)
    allowed = log_states.masked_fill(states == 0, -1e4).logsumexp(-1)
    state_loss = -(weights * torch.where(soft, matched, allowed)).sum()

    log_present = ((1 - states[..., 0]) * (weights > 0)).clamp(min=1e-6).log()
    dominance_loss = -(dominant * (outputs.dominance + log_present).log_softmax(-1)).sum()

    mask = word_mask(targets.word_counts, outputs.spans.shape[1])
    span_loss = functional.binary_cross_entropy_with_logits(
        outputs.spans[mask], spans.clamp(min=0), (spans != UNMARKED).float(), reduction="sum"
    )
    claims = (outputs.attention + log_present.unsqueeze(1))[mask]
    owner_loss = -(owners * claims.log_softmax(-1)).sum()
    return (
        state_loss
        + DOMINANCE_WEIGHT * dominance_loss
        + SPAN_WEIGHT * span_loss
        + OWNER_WEIGHT * owner_loss
    )
