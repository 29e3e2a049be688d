"""Fit a network to labelled passages, to a teacher's vectors, or to both at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from absa_tui.base.arrays import Indices
from absa_tui.scoring.models import batches_by_length
from absa_tui.scoring.passages import Passages
from trainer.datasets.example import Passage
from trainer.fitting.loop import passes_over, train
from trainer.fitting.losses import label_loss
from trainer.fitting.targets import OutputNames, concatenate, from_examples
from trainer.networks.precision import mixed_precision
from trainer.networks.student import Student
from trainer.networks.teacher import Teacher

_WORDS_A_SENTENCE = 16


@dataclass(frozen=True)
class Schedule:
    passes: int
    learning_rate: float
    batch_words: int
    seed: int = 0


@dataclass(frozen=True)
class TrainingSet:
    passages: Sequence[Passage]
    names: OutputNames
    share: float = 1.0  # how often each passage is seen in a pass
    weight: float = 1.0  # the trust in its attribute labels


class Inputs(Protocol):
    """Passages as one network reads them."""

    @property
    def lengths(self) -> Indices: ...

    def batch(self, rows: Indices) -> tuple[Tensor, ...]: ...


class Objective(Protocol):
    """Passages, and what is wanted of a network for them."""

    @property
    def inputs(self) -> Inputs: ...

    shares: NDArray[np.float64]

    def loss(self, network: Student | Teacher, rows: Indices) -> Tensor: ...


def passages_in(sets: Sequence[TrainingSet]) -> list[Passage]:
    return [passage for one in sets for passage in one.passages]


def shares_in(sets: Sequence[TrainingSet]) -> NDArray[np.float64]:
    return np.repeat([float(one.share) for one in sets], [len(one.passages) for one in sets])


class Labels:
    """`inputs` are those of `passages_in(sets)`."""

    def __init__(self, sets: Sequence[TrainingSet], inputs: Inputs) -> None:
        self.inputs, self.shares = inputs, shares_in(sets)
        self._topic_attributes = sets[0].names.topic_attributes
        self._targets = concatenate(
            [
                from_examples(
                    [s for passage in one.passages for s in passage], one.names, one.weight
                )
                for one in sets
            ]
        )
        sizes = np.array([len(passage) for passage in passages_in(sets)])
        self._passages = Passages(self._targets.word_counts, sizes)

    def loss(self, network: Student | Teacher, rows: Indices) -> Tensor:
        with mixed_precision():
            words = network.heads(network(*self.inputs.batch(rows)))
        targets = self._targets.take(self._passages.sentences_of(rows))
        return label_loss(network.heads, words, targets, self._topic_attributes)


def fit(
    network: Student | Teacher,
    objectives: Sequence[Objective],
    schedule: Schedule,
    checkpoint: Path | None = None,
) -> None:
    """A batch holds one objective's passages of one length."""
    random = np.random.default_rng(schedule.seed)
    rows = [passes_over(one.shares, schedule.passes, schedule.seed) for one in objectives]
    batches: list[tuple[Objective, Indices]] = []
    for of_pass in zip(*rows, strict=True):
        ordered = [
            (objective, batch)
            for objective, some in zip(objectives, of_pass, strict=True)
            for batch in batches_by_length(
                some, objective.inputs.lengths, words=schedule.batch_words
            )
        ]
        batches += [ordered[index] for index in random.permutation(len(ordered))]
    torch.set_flush_denormal(True)  # the odds of unlikely topics would slow every product
    train(
        network,
        network.optimisers(schedule.learning_rate),
        batches,
        lambda batch: batch[0].loss(network, batch[1]) * _WORDS_A_SENTENCE / schedule.batch_words,
        title=f"Training the {type(network).__name__.lower()}",
        checkpoint=checkpoint,
        seed=schedule.seed,
    )
