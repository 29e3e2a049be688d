"""What fine-tuning wants: the labels where they speak, and the model's own answers elsewhere."""

import copy
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from absa_tui.base.arrays import Indices
from absa_tui.pack import Scheme
from absa_tui.scoring.vocabulary import Vocabulary
from trainer.datasets.example import Example, Passage
from trainer.fitting.losses import imitation_loss, label_loss, word_sentences
from trainer.fitting.targets import UNKNOWN, Targets, from_examples, output_names
from trainer.networks.heads import WordLogits, odds
from trainer.networks.precision import mixed_precision
from trainer.networks.student import Student, student_inputs
from trainer.networks.teacher import Teacher
from trainer.retraining.scheme import Output, labelled_outputs


class FineTuning:
    """An unlabelled passage is rehearsed: `start` gives all its answers."""

    def __init__(
        self,
        start: Student,
        vocabulary: Vocabulary,
        scheme: Scheme,
        passages: Sequence[Passage],
        shares: Sequence[float],
        drift_weight: float,
    ) -> None:
        self.inputs, self.shares = student_inputs(vocabulary, passages), np.array(shares, float)
        self._start = copy.deepcopy(start).eval().requires_grad_(False)
        self._targets = _targets([one for passage in passages for one in passage], scheme)
        self._topic_attributes, self._drift_weight = list(scheme.topic_attributes), drift_weight

    def loss(self, network: Student | Teacher, rows: Indices) -> Tensor:
        assert isinstance(network, Student)
        batch = self.inputs.batch(rows)
        with mixed_precision():
            vectors, words = network.read(*batch)
            old_vectors, old_words = self._start.read(*batch)
        targets = self._targets.take(self.inputs.passages.sentences_of(rows))
        sentences = word_sentences(targets.word_counts)

        unsaid = torch.from_numpy(targets.states.all(2)).float()
        # Where incidents are labelled the network imitates itself, which teaches it nothing.
        is_labelled = torch.from_numpy(targets.incidents != UNKNOWN)[sentences]
        incidents = torch.where(is_labelled, words.incidents.detach(), old_words.incidents)
        imitation = imitation_loss(
            (network.heads, words),
            (self._start.heads, old_words._replace(incidents=incidents)),
            sentences,
            unsaid,
            unsaid[:, self._topic_attributes],
        )
        drift = (vectors - old_vectors).float().square().mean(1).sum()
        labels = label_loss(network.heads, words, targets, self._topic_attributes)
        scores = _score_loss(words, sentences, targets, self._topic_attributes)
        return labels + scores + imitation + self._drift_weight * drift


def _score_loss(
    words: WordLogits, sentences: Tensor, targets: Targets, topic_attributes: list[int]
) -> Tensor:
    """Labels mark no words, so an attribute's score is wanted of those that carry its topics."""
    allowed = torch.from_numpy(targets.states[..., 1:])
    is_present = torch.from_numpy(~targets.states[..., 0])
    under = functional.one_hot(torch.tensor(topic_attributes), allowed.shape[1]).float()
    carried = odds(words.topics) @ under
    claims = carried.unsqueeze(2) * words.levels.softmax(-1).unsqueeze(1)
    levels = claims.new_zeros(allowed.shape).index_add(0, sentences, claims)[is_present]
    return -((levels * allowed[is_present]).sum(1) / levels.sum(1)).clamp(min=1e-6).log().sum()


def _targets(examples: Sequence[Example], scheme: Scheme) -> Targets:
    """An attribute's topics are known where it is absent, or where the labels name one of them."""
    targets = from_examples(examples, output_names([scheme], scheme))
    outputs = [Output("topics", topic.code) for topic in scheme.topics]
    told = (labelled_outputs(example, scheme) for example in examples)
    return replace(targets, topics_known=np.array([[o in one for o in outputs] for one in told]))
