"""Fit a network to several sources of sentences at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from absa_tui.scoring.vocabulary import Vocabulary
from trainer.datasets.example import Example
from trainer.fitting.loop import Inputs, plan, sentence_loss, train
from trainer.fitting.targets import Targets, concatenate, from_examples
from trainer.networks.student import Student, student_inputs
from trainer.networks.teacher import Teacher


@dataclass(frozen=True)
class Lesson:
    texts: Sequence[str]
    targets: Targets
    share: float = 1.0  # how often each sentence is seen in a pass


@dataclass(frozen=True)
class Schedule:
    passes: int
    learning_rate: float
    batch: int
    seed: int = 0


def labelled_lesson(
    examples: Sequence[Example], outputs: Sequence[str | None], share: float = 1, weight: float = 1
) -> Lesson:
    texts = [example.text for example in examples]
    return Lesson(texts, from_examples(examples, outputs, weight), share)


def fit_teacher(
    teacher: Teacher, lessons: Sequence[Lesson], schedule: Schedule, checkpoint: Path
) -> None:
    _fit(teacher, teacher.inputs(_texts(lessons)), lessons, schedule, checkpoint)


def fit_student(
    student: Student,
    tokenizer: bytes,
    lessons: Sequence[Lesson],
    schedule: Schedule,
    checkpoint: Path,
) -> None:
    inputs = student_inputs(Vocabulary(tokenizer), _texts(lessons))
    _fit(student, inputs, lessons, schedule, checkpoint)


def _texts(lessons: Sequence[Lesson]) -> list[str]:
    return [text for lesson in lessons for text in lesson.texts]


def _fit(
    network: Student | Teacher,
    inputs: Inputs,
    lessons: Sequence[Lesson],
    schedule: Schedule,
    checkpoint: Path,
) -> None:
    targets = concatenate([lesson.targets for lesson in lessons])
    shares = np.concatenate([np.full(len(one.texts), float(one.share)) for one in lessons])
    train(
        network,
        network.optimisers(schedule.learning_rate),
        plan(inputs.lengths, shares, schedule.passes, schedule.batch, schedule.seed),
        sentence_loss(network, inputs, targets),
        title=f"Training the {type(network).__name__.lower()}",
        checkpoint=checkpoint,
        seed=schedule.seed,
    )
