"""The network that a retraining starts from, and what it says where the labels are silent."""

import copy
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from numpy.typing import NDArray

from absa_tui.base.arrays import Indices
from absa_tui.pack import TOKENIZER
from absa_tui.scoring.models import batches_by_length
from absa_tui.scoring.vocabulary import Vocabulary
from trainer.datasets.example import Example
from trainer.datasets.labels import mentioned
from trainer.distillation.soft_labels import soft_targets
from trainer.fitting.targets import UNMARKED, Targets, concatenate, from_examples
from trainer.networks.student import Student, student_inputs
from trainer.packing.onnx_models import load_student
from trainer.retraining.task import Task

_DONOR_SAMPLE = 200
_BATCH = 64
_LEAST_CHANCE = 1e-4


class Origin:
    """The starting pack's network with the task's attributes.

    A new attribute starts as a copy of the one that the pack finds most in its examples.
    """

    def __init__(self, task: Task, examples: Sequence[Example]) -> None:
        self.task = task
        self.vocabulary = Vocabulary(task.start.files[TOKENIZER])
        self._network = load_student(task.start)
        self._rows: dict[str, int] = {}  # of the sentences read so far, in the two below
        self._targets: list[Targets] = []
        self._vectors: list[NDArray[np.float32]] = []
        self.columns = [self._column(name, examples) for name in task.attributes]

    def student(self) -> Student:
        student = copy.deepcopy(self._network)
        student.heads.select(self.columns)
        return student

    @property
    def embeddings(self) -> NDArray[np.float32]:
        return self._network.embedding.weight.detach().numpy()

    def answers(self, texts: Sequence[str]) -> Targets:
        rows = self._read(texts)
        return concatenate(self._targets).take(rows)

    def vectors(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """The mean word state of each sentence, which the pack's predictor reads."""
        rows = self._read(texts)
        return np.concatenate(self._vectors)[rows]

    def _read(self, texts: Sequence[str]) -> Indices:
        """The rows of these sentences. The network reads each only once."""
        if new := [text for text in dict.fromkeys(texts) if text not in self._rows]:
            self._rows |= {text: row for row, text in enumerate(new, len(self._rows))}
            self._targets.append(self._answers(new, self.columns))
            if not self.task.new_domain:
                self._vectors.append(self._mean_states(new))
        return np.array([self._rows[text] for text in texts])

    @torch.inference_mode()
    def _mean_states(self, texts: Sequence[str]) -> NDArray[np.float32]:
        inputs = student_inputs(self.vocabulary, texts)
        vectors = np.empty((len(texts), self.embeddings.shape[1]), np.float32)
        for rows in batches_by_length(np.arange(len(texts)), inputs.lengths, _BATCH):
            vectors[rows] = self._network.encode(*inputs.batch(rows)).mean(1).numpy()
        return vectors

    def completed(self, examples: Sequence[Example]) -> Targets:
        """The labels, with the old network's answer where they allow several or mark no spans."""
        labels = from_examples(examples, self.task.attributes)
        old = self.answers([example.text for example in examples])
        states = labels.states * (old.states.astype(np.float32) + _LEAST_CHANCE)
        states /= states.sum(2, keepdims=True)

        # What the old network says of a new attribute is only its donor's answer.
        new = np.isin(self.task.attributes, self.task.added)
        unsaid = np.asarray(labels.states.all(2))
        unknown = unsaid & new
        is_open = np.asarray(unsaid[:, ~new].all(1) & labels.states[:, new, 0].all(1))
        states[unknown] = np.eye(states.shape[2])[0]
        still_there = np.repeat(~new & (states[..., 0] < 0.9), labels.word_counts, 0)
        no_new = np.repeat((states[:, new, 0] > 0.5).all(1), labels.word_counts)[:, None]
        owners = self._regrouped(old.owners, new) * still_there * no_new
        return replace(
            labels,
            soft=np.ones(len(labels), bool),
            weights=labels.weights * ~unknown,
            states=states.astype(np.float16),
            dominant=np.where(
                is_open[:, None], self._regrouped(old.dominant, new), labels.dominant
            ),
            spans=np.where(labels.spans == UNMARKED, old.spans, labels.spans),
            owners=np.where(labels.owners.any(1, keepdims=True), labels.owners, owners),
        )

    def _regrouped(
        self, shares: NDArray[np.float16], new: NDArray[np.bool_]
    ) -> NDArray[np.float16]:
        """Shares among the attributes, with a copy's part given back to its donor."""
        same = np.equal.outer(self.columns, self.columns) & ~new
        return (shares.astype(np.float32) @ same).astype(np.float16)

    def _answers(self, texts: Sequence[str], columns: Sequence[int]) -> Targets:
        inputs = student_inputs(self.vocabulary, texts)
        return soft_targets(self._network, inputs, inputs.lengths, columns)

    def _column(self, name: str, examples: Sequence[Example]) -> int:
        known = self.task.start.attributes
        if name in known:
            return known.index(name)
        texts = [example.text for example in examples if name in mentioned(example)]
        absent = self._answers(texts[:_DONOR_SAMPLE], range(len(known))).states[..., 0]
        return int(absent.mean(0).argmin())
