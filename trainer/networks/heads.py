"""The outputs that teacher and student share: logits for each word, pooled over its sentence.

Each word holds some odds of each topic, attribute and incident, and a sentence's odds are the sum
of its words'. So the words that make a topic likely are also the words to highlight.
"""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from absa_tui.scoring.outputs import (
    LEVELS,
    LINK_REACH,
    LINK_WIDTH,
    LOGIT_RANGE,
    POLARITY_OF_LEVEL,
    ROLES,
)

_TINY = 1e-12
_FIRST_BIASES = {"topics": -7.5, "incidents": -9.5, "attributes": -5.0, "roles": -1.5}


class WordLogits(NamedTuple):
    """One row a word. `absa_tui.scoring.outputs.WordOutputs` says what each means."""

    topics: Tensor
    levels: Tensor
    roles: Tensor
    queries: Tensor
    keys: Tensor
    incidents: Tensor
    attributes: Tensor
    attribute_levels: Tensor
    dominance: Tensor


class SentenceLogits(NamedTuple):
    polarities: Tensor  # [sentences, polarities, topics]: does it hold such an opinion?
    incidents: Tensor  # [sentences, kinds]
    presence: Tensor  # [sentences, attributes]
    dominance: Tensor  # [sentences, attributes], among the attributes present
    levels: Tensor  # [sentences, attributes, LEVELS]

    def state_log_probabilities(self) -> Tensor:
        """[sentences, attributes, 7]: absent, not judged, 1 to 5."""
        presence = self.presence.unsqueeze(-1)
        present = functional.logsigmoid(presence) + self.levels.log_softmax(-1)
        return torch.cat([functional.logsigmoid(-presence), present], -1)


class Heads(nn.Module):
    """Scores, spans and links are read by shared layers, so a new topic inherits them."""

    def __init__(self, width: int, attributes: int, topics: int, incidents: int) -> None:
        super().__init__()
        self.hidden = nn.Linear(width, width)
        self.mixer = nn.Linear(width, width)
        sizes = (topics, LEVELS, ROLES, LINK_WIDTH, LINK_WIDTH, incidents, attributes, LEVELS, 1)
        self.weights = nn.ParameterList(torch.randn(size, width) * 0.02 for size in sizes)
        self.biases = nn.ParameterList(
            torch.full((size,), _FIRST_BIASES.get(name, 0.0))
            for name, size in zip(WordLogits._fields, sizes, strict=True)
        )
        self.topic_queries = nn.Parameter(torch.randn(topics, LINK_WIDTH) * 0.1)
        self.no_target = nn.Parameter(torch.zeros(LINK_WIDTH))
        self.distances = nn.Parameter(-0.15 * torch.arange(-LINK_REACH, LINK_REACH + 1.0).abs())

    def select(self, attributes: Sequence[int], topics: Sequence[int]) -> None:
        """Keep only these outputs, in this order. One may be named twice, to start a new one."""
        for name, rows in (("attributes", attributes), ("topics", topics)):
            place = WordLogits._fields.index(name)
            for group in (self.weights, self.biases):
                group[place] = nn.Parameter(group[place].detach()[list(rows)])
        self.topic_queries = nn.Parameter(self.topic_queries.detach()[list(topics)])

    def features(self, vectors: Tensor) -> Tensor:
        """What every logit is a linear function of."""
        features: Tensor = vectors + self.mixer(self.hidden(vectors).relu())
        return features

    def forward(self, vectors: Tensor) -> WordLogits:
        weights = list(self.weights)
        logits = functional.linear(self.features(vectors), torch.cat(weights)).float()
        logits = logits + torch.cat(list(self.biases))
        return WordLogits(*torch.split(logits, [len(weight) for weight in weights], -1))

    def links(
        self, words: WordLogits, sentences: Tensor, anchors: Tensor, topics: Tensor
    ) -> Tensor:
        """For each anchor word and topic, log chances of the words near it, then of no target."""
        near = anchors.unsqueeze(1) + torch.arange(-LINK_REACH, LINK_REACH + 1)
        clipped = near.clamp(0, len(sentences) - 1)
        outside = (near != clipped) | (sentences[clipped] != sentences[anchors].unsqueeze(1))
        queries = words.queries[anchors] + self.topic_queries[topics]
        keys = words.keys.index_select(0, clipped.flatten()).view(*clipped.shape, LINK_WIDTH)
        scores = (keys * queries.unsqueeze(1)).sum(-1) + self.distances
        nothing = (queries * self.no_target).sum(-1, keepdim=True)
        return torch.cat([scores.masked_fill(outside, -1e4), nothing], 1).log_softmax(1)


def odds(logits: Tensor) -> Tensor:
    return logits.clamp(*LOGIT_RANGE).exp()


def pool(words: WordLogits, sentences: Tensor) -> SentenceLogits:
    """`sentences` gives each word's sentence, counting up from 0."""
    count = int(sentences[-1]) + 1

    def total(values: Tensor) -> Tensor:
        return values.new_zeros(count, *values.shape[1:]).index_add(0, sentences, values)

    leanings = (
        words.levels.softmax(-1) @ functional.one_hot(torch.tensor(POLARITY_OF_LEVEL)).float()
    )
    polarities = total(leanings.unsqueeze(2) * odds(words.topics).unsqueeze(1))
    attributes = odds(words.attributes)
    presence = total(attributes)
    said = torch.cat([words.dominance, words.attribute_levels], 1)
    heard = total(attributes.unsqueeze(2) * said.unsqueeze(1)) / presence.unsqueeze(2)
    return SentenceLogits(
        (polarities + _TINY).log(),
        total(odds(words.incidents)).log(),
        presence.log(),
        heard[..., 0],
        heard[..., 1:],
    )
