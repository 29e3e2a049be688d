"""Fine-tune a student gently, with its sentence vectors held near where they were."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from absa_tui.base.arrays import Indices
from absa_tui.scoring.vocabulary import Vocabulary
from trainer.fitting.lessons import Lesson
from trainer.fitting.loop import plan, train
from trainer.fitting.targets import concatenate, loss
from trainer.networks.student import Student, student_inputs

ENCODER_RATE = 4e-4
HEAD_RATE = 4e-3  # of what each attribute has to itself
EMBEDDING_RATE = 1e-2
ANCHOR_WEIGHT = 10.0
BATCH = 32


@dataclass(frozen=True)
class Drill(Lesson):
    """`share` is how often a sentence is seen in the whole of one `tune`."""

    anchors: NDArray[np.float32] | None = None  # the sentence vectors to stay near

    def times(self, factor: float) -> "Drill":
        return replace(self, share=self.share * factor)


def tune(
    student: Student,
    vocabulary: Vocabulary,
    lessons: Sequence[Drill],
    *,
    title: str,
    checkpoint: Path,
    seed: int,
    pace: float,
) -> None:
    """`pace` scales the rate of the shared layers, and its root that of the rest."""
    texts = [text for lesson in lessons for text in lesson.texts]
    inputs = student_inputs(vocabulary, texts)
    targets = concatenate([lesson.targets for lesson in lessons])
    first_words = targets.first_words
    shares = np.concatenate([np.full(len(one.texts), float(one.share)) for one in lessons])
    anchored = [lesson.anchors for lesson in lessons if lesson.anchors is not None]
    anchors = torch.from_numpy(np.concatenate(anchored)) if anchored else None

    def batch_loss(rows: Indices) -> Tensor:
        states = student.encode(*inputs.batch(rows))
        total = loss(student.heads(states), targets.take(rows, first_words))
        if anchors is None:
            return total
        return total + ANCHOR_WEIGHT * (states.mean(1) - anchors[rows]).square().mean(1).sum()

    # One long pass: a batch holds one sentence length, so short passes would give tiny batches.
    batches = plan(inputs.lengths, shares, 1, BATCH, seed)
    optimisers = _optimisers(student, pace)
    train(student, optimisers, batches, batch_loss, title=title, checkpoint=checkpoint, seed=seed)


def _optimisers(student: Student, pace: float) -> list[torch.optim.Optimizer]:
    own = list(student.heads.parameters(recurse=False))
    apart = {*own, student.embedding.weight}
    shared = [parameter for parameter in student.parameters() if parameter not in apart]
    groups = [
        {"params": own, "lr": HEAD_RATE * pace**0.5},
        {"params": shared, "lr": ENCODER_RATE * pace},
    ]
    return [
        torch.optim.Adam(groups, fused=True),
        torch.optim.SparseAdam([student.embedding.weight], EMBEDDING_RATE * pace**0.5),
    ]
