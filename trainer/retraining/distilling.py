"""More to learn from: the user's unlabelled sentences, labelled as the bundled packs' were."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from absa_tui.base.errors import UserError
from absa_tui.scoring.scorer import Scorer
from trainer.distillation.counter_examples import joined
from trainer.distillation.teaching import choose, label
from trainer.fitting.lessons import Lesson, Schedule, fit_teacher
from trainer.fitting.targets import Targets
from trainer.networks.teacher import Teacher

TAUGHT = 20_000  # sentences
_EDITED, _JOINED = 0.05, 0.2  # made-up sentences, as a share of the taught
_TEACHER_RATE, _TEACHER_BATCH = 1.6e-4, 32


def load_teacher(name: str, attributes: int, seed: int) -> Teacher:
    torch.default_generator.manual_seed(seed)
    try:
        return Teacher(name, attributes)
    except (OSError, ValueError) as error:
        raise UserError(
            f"Cannot load the teacher '{name}' ({str(error).splitlines()[0]})"
            " Name a Hugging Face encoder, or a folder that holds one."
        ) from error


def to_teach(scout: Scorer, pool: Sequence[str], seed: int) -> list[str]:
    count = min(len(pool), TAUGHT)
    return choose(scout, pool, count, int(_EDITED * count), seed)


def with_teacher(
    teacher: Teacher, lessons: Sequence[Lesson], own: Lesson, work: Path, seed: int
) -> Lesson:
    """The mean of the student's `own` answers and those of a teacher fitted to `lessons`.

    A teacher knows more English; the student has read far more labelled reviews than the user's.
    """
    schedule = Schedule(1, _TEACHER_RATE, _TEACHER_BATCH, seed)
    fit_teacher(teacher, lessons, schedule, work / "teacher.pt")
    columns = range(own.targets.states.shape[1])
    taught = label(teacher, own.texts, columns, work / "taught")
    states = ((own.targets.states.astype(np.float32) + taught.states) / 2).astype(np.float16)
    return replace(own, targets=replace(own.targets, states=states))


def pairs(taught: Lesson, seed: int) -> tuple[list[str], Targets]:
    return joined(taught.texts, taught.targets, int(_JOINED * len(taught.texts)), seed)
