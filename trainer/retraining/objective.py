"""What fine-tuning wants: the labels where they speak, and the model's own answers elsewhere."""

import copy
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor

from absa_tui.base.arrays import Indices
from absa_tui.pack import Scheme
from absa_tui.scoring.vocabulary import Vocabulary
from trainer.datasets.example import Example, LabelledOpinion, Passage
from trainer.datasets.labels import mentioned
from trainer.fitting.losses import imitation_loss, label_loss, word_sentences
from trainer.fitting.targets import UNKNOWN, Targets, from_examples, output_names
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
            (vectors, words), (old_vectors, old_words) = network.read(*batch), self._start.read(*batch)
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
        return labels + imitation + self._drift_weight * drift


def _targets(examples: Sequence[Example], scheme: Scheme) -> Targets:
    """An attribute's topics are known only where the labels name one of them."""
    targets = from_examples(examples, output_names([scheme], scheme))
    outputs = [Output("topics", topic.code) for topic in scheme.topics]
    known = targets.topics_known.copy()
    for row in np.flatnonzero(known.any(1)):
        told = labelled_outputs(examples[row], scheme)
        known[row] = [output in told for output in outputs]
    return replace(targets, topics_known=known)
