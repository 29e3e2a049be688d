"""The outputs that teacher and student share, computed from one vector per word."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

LEVELS = 6  # not judged, then the scores 1 to 5


class Outputs(NamedTuple):
    presence: Tensor  # [sentences, attributes] logits
    dominance: Tensor  # [sentences, attributes] logits among the attributes present
    levels: Tensor  # [sentences, attributes, LEVELS] logits
    spans: Tensor  # [sentences, words, 2] logits: target, opinion
    attention: Tensor  # [sentences, words, attributes] log weights over the words

    def state_log_probabilities(self) -> Tensor:
        """[sentences, attributes, 7]: absent, not judged, 1 to 5."""
        presence = self.presence.unsqueeze(-1)
        present = functional.logsigmoid(presence) + self.levels.log_softmax(-1)
        return torch.cat([functional.logsigmoid(-presence), present], -1)


class Heads(nn.Module):
    """Each attribute attends to its own words; a span belongs to the one that attends most.

    The layers that read sentiment and spans are shared, so a new attribute inherits both.
    """

    def __init__(self, width: int, attributes: int) -> None:
        super().__init__()
        self.queries = nn.Parameter(torch.randn(attributes, width) * 0.02)
        self.identities = nn.Parameter(torch.randn(attributes, width) * 0.1)
        self.detectors = nn.Parameter(torch.randn(attributes, 2, width) * 0.02)
        self.detector_biases = nn.Parameter(torch.tensor([-1.5, 0.0]).repeat(attributes, 1))
        self.hidden = nn.Linear(width, width)
        self.levels = nn.Linear(width, LEVELS)
        self.spans = nn.Linear(width, 2)

    def select(self, attributes: Sequence[int]) -> None:
        """Keep only these attributes' outputs, in this order."""
        for name, parameter in list(self.named_parameters(recurse=False)):
            setattr(self, name, nn.Parameter(parameter.detach()[list(attributes)]))

    def forward(self, words: Tensor, mask: Tensor | None = None) -> Outputs:
        scores = words @ self.queries.T
        if mask is not None:
            scores = scores.masked_fill(~mask.unsqueeze(-1), -1e4)
        attention = scores.log_softmax(1)
        pooled = attention.exp().transpose(1, 2) @ words
        features = pooled + (self.hidden(pooled) + self.identities).relu()
        detected = torch.einsum("sad,akd->sak", features, self.detectors) + self.detector_biases
        presence, dominance = detected.unbind(-1)
        return Outputs(presence, dominance, self.levels(features), self.spans(words), attention)
