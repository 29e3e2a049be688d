"""How far a network's outputs are from labels, or from a teacher's, summed over sentences."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from absa_tui.base.arrays import Indices, bounds
from absa_tui.scoring.outputs import (
    AGAINST,
    IN_FAVOUR,
    IN_OPINION,
    LINK_REACH,
    OPENS_OPINION,
    POLARITY_OF_LEVEL,
)
from trainer.fitting.targets import UNKNOWN, Targets
from trainer.networks.heads import Heads, SentenceLogits, WordLogits, odds, pool

# Against 1 for the topics that a sentence has.
ANCHOR_WEIGHT = 0.5
LINK_WEIGHT = 0.3
ROLE_WEIGHT = 0.15
INCIDENT_WEIGHT = 2.0
DOMINANCE_WEIGHT = 0.7
AGREEMENT_WEIGHT = 0.4
TAUGHT_ATTRIBUTE_WEIGHT = 0.5

_LONGEST_ANCHOR = 10  # words
_LIKELY_ANCHOR = 0.2
_NEVER = -1e4


def word_sentences(word_counts: Indices) -> Tensor:
    return torch.from_numpy(np.repeat(np.arange(len(word_counts)), word_counts))


def label_loss(
    heads: Heads, words: WordLogits, targets: Targets, topic_attributes: Sequence[int]
) -> Tensor:
    sentences = word_sentences(targets.word_counts)
    pooled = pool(words, sentences)
    return (
        _attribute_loss(pooled, targets)
        + _opinion_loss(heads, words, pooled, sentences, targets)
        + AGREEMENT_WEIGHT * _agreement_loss(pooled, targets, topic_attributes)
        + ROLE_WEIGHT * _known_loss(words.roles, torch.from_numpy(targets.roles))
        + INCIDENT_WEIGHT * _known_loss(pooled.incidents, torch.from_numpy(targets.incidents))
    )


def _known_loss(logits: Tensor, labels: Tensor) -> Tensor:
    known = (labels != UNKNOWN).float()
    return cross_entropy(logits, labels.clamp(min=0).float(), known, reduction="sum")


def _attribute_loss(pooled: SentenceLogits, targets: Targets) -> Tensor:
    weights, states = torch.from_numpy(targets.weights).float(), torch.from_numpy(targets.states)
    allowed = pooled.state_log_probabilities().masked_fill(~states, _NEVER).logsumexp(-1)
    absent = states[..., 0] | (weights == 0)
    dominance = pooled.dominance.masked_fill(absent, _NEVER).log_softmax(-1)
    dominant = torch.from_numpy(targets.dominant) & ~absent
    return -(weights * (allowed + DOMINANCE_WEIGHT * dominant * dominance)).sum()


def _agreement_loss(
    pooled: SentenceLogits, targets: Targets, topic_attributes: Sequence[int]
) -> Tensor:
    """Labels without topics still say whether some topic of an attribute is praised or blamed."""
    states = targets.states  # absent, not judged, 1 to 5
    under = functional.one_hot(torch.tensor(topic_attributes), states.shape[1]).float()
    without_topics = targets.topics_known @ under.numpy() == 0
    unjudged = np.logical_not(states[..., 2:].any(2))
    only_against = ~np.delete(states, [2, 3], 2).any(2)
    only_in_favour = ~np.delete(states, [5, 6], 2).any(2)
    has_polarity = np.stack([only_against, only_in_favour], 1)
    weights = (targets.weights * without_topics)[:, None] * (has_polarity | unjudged[:, None])
    polarity_odds = pooled.polarities[:, [AGAINST, IN_FAVOUR]].exp() @ under
    return cross_entropy(
        polarity_odds.clamp(min=1e-12).log(),
        torch.from_numpy(has_polarity).float(),
        torch.from_numpy(weights).float(),
        reduction="sum",
    )


def _opinion_loss(
    heads: Heads, words: WordLogits, pooled: SentenceLogits, sentences: Tensor, targets: Targets
) -> Tensor:
    """Each topic's polarities; then each opinion's words with their score, and its target."""
    rows = np.repeat(np.arange(len(targets)), targets.opinion_counts)
    opinions = targets.opinions
    has_polarity = torch.zeros_like(pooled.polarities)
    has_polarity[
        rows, np.take(POLARITY_OF_LEVEL, opinions["level"]), opinions["topic"].astype(int)
    ] = 1
    known = torch.from_numpy(targets.topics_known).float().unsqueeze(1)
    polarity_loss = cross_entropy(pooled.polarities, has_polarity, known, reduction="sum")

    anchored = opinions["anchor"][:, 0] < opinions["anchor"][:, 1]
    rows, opinions = rows[anchored], opinions[anchored]
    origins = bounds(targets.word_counts)[rows, None]
    topics, levels, anchor, target = (
        torch.from_numpy(values.astype(np.int64))
        for values in (
            opinions["topic"],
            opinions["level"],
            origins + opinions["anchor"],
            origins + opinions["target"],
        )
    )
    places = anchor[:, :1] + torch.arange(_LONGEST_ANCHOR)
    outside = places >= anchor[:, 1:]
    places = places.clamp(max=len(sentences) - 1)
    claims = words.topics[places, topics[:, None]]
    claims = claims + words.levels.log_softmax(-1)[places, levels[:, None]]
    claims = claims.masked_fill(outside, _NEVER)
    polarity_logits = pooled.polarities[rows, torch.tensor(POLARITY_OF_LEVEL)[levels], topics]
    anchor_loss = (polarity_logits - claims.logsumexp(1)).clamp(min=0).sum()

    peaks = anchor[:, 0] + claims.argmax(1)
    near = peaks[:, None] + torch.arange(-LINK_REACH, LINK_REACH + 1)
    in_target = (target[:, :1] <= near) & (near < target[:, 1:])
    right = torch.cat([in_target, target[:, :1] >= target[:, 1:]], 1)
    links = heads.links(words, sentences, peaks, topics).masked_fill(~right, _NEVER)
    link_loss = -(links.logsumexp(1) * right.any(1)).sum()
    return polarity_loss + ANCHOR_WEIGHT * anchor_loss + LINK_WEIGHT * link_loss


def imitation_loss(
    student: tuple[Heads, WordLogits],
    teacher: tuple[Heads, WordLogits],
    sentences: Tensor,
    own_attributes: Tensor,
    own_topics: Tensor,
) -> Tensor:
    """The terms of `label_loss`, with the teacher's chances as labels.

    `own_attributes` and `own_topics` are 1 for the outputs of each sentence's domain.
    """
    (heads, words), (teacher_heads, taught) = student, teacher
    pooled, wanted = pool(words, sentences), pool(taught, sentences)

    polarity_loss = cross_entropy(
        pooled.polarities, wanted.polarities.sigmoid(), own_topics.unsqueeze(1), reduction="sum"
    )
    wanted_odds = wanted.polarities.exp().sum(1)
    shares = odds(taught.topics) * (own_topics / (1 + wanted_odds))[sentences]
    topic_chances = own_topics * wanted_odds / (1 + wanted_odds)
    anchor_loss = (topic_chances * pooled.polarities.logsumexp(1)).sum() - (
        shares * words.topics
    ).sum()
    level_chances = shares.sum(1, keepdim=True) * taught.levels.softmax(-1)
    anchor_loss = anchor_loss - (level_chances * words.levels.log_softmax(-1)).sum()

    anchors, topics = (shares > _LIKELY_ANCHOR).nonzero(as_tuple=True)
    wanted_links = teacher_heads.links(taught, sentences, anchors, topics).exp()
    links = heads.links(words, sentences, anchors, topics)
    link_loss = -(shares[anchors, topics].unsqueeze(1) * wanted_links * links).sum()

    roles = taught.roles.sigmoid()
    role_weights = torch.ones_like(roles)
    role_weights[:, OPENS_OPINION] = roles[:, IN_OPINION]
    role_loss = cross_entropy(words.roles, roles, role_weights, reduction="sum")
    incident_loss = cross_entropy(pooled.incidents, wanted.incidents.sigmoid(), reduction="sum")
    return (
        polarity_loss
        + ANCHOR_WEIGHT * anchor_loss
        + LINK_WEIGHT * link_loss
        + ROLE_WEIGHT * role_loss
        + INCIDENT_WEIGHT * incident_loss
        + _imitated_attribute_loss(pooled, wanted, own_attributes)
    )


def _imitated_attribute_loss(pooled: SentenceLogits, wanted: SentenceLogits, own: Tensor) -> Tensor:
    states = own.unsqueeze(-1) * wanted.state_log_probabilities().exp()
    present = own * wanted.presence.sigmoid()
    log_present = present.clamp(min=1e-6).log()
    dominant = present.amax(-1, keepdim=True) * (wanted.dominance + log_present).softmax(-1)
    dominance = (pooled.dominance + log_present).log_softmax(-1)
    state_loss = -(states * pooled.state_log_probabilities()).sum()
    return TAUGHT_ATTRIBUTE_WEIGHT * (state_loss - DOMINANCE_WEIGHT * (dominant * dominance).sum())
