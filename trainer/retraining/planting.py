"""Write a new attribute's cues into the network, so that training starts from a working detector.

A trained encoder has learned to ignore the distinctions that its attributes did not need, and a
minute of fine-tuning does not bring them back. So the cues' embeddings get a mark, in a direction
that the encoder hardly uses; its residual path carries the mark to the attribute's head.
"""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from absa_tui.base.arrays import Indices
from absa_tui.scoring.models import batches_by_length
from absa_tui.scoring.vocabulary import Vocabulary
from trainer.fitting.lessons import Lesson
from trainer.networks.student import Student, StudentInputs, student_inputs
from trainer.retraining.cues import Floats

MARK = 0.6  # its length, beside that of the word's embedding
FOCUS = 6.0  # what a cue adds to the attention's logits
_DECAY = 3.0
_SAMPLE = 500  # sentences of each lesson, with the attribute and without
_BATCH = 64


def plant(
    student: Student, vocabulary: Vocabulary, column: int, cues: Floats, lessons: Sequence[Lesson]
) -> None:
    """`cues` holds a strength from 0 to 1 for each piece of the vocabulary."""
    texts, labels = _sample(lessons, column)
    inputs, strengths = student_inputs(vocabulary, texts), torch.from_numpy(cues)
    batches = batches_by_length(np.arange(len(texts)), inputs.lengths, _BATCH)
    with torch.no_grad():
        table = student.embedding.weight
        direction = _unused_direction(student, inputs, batches[::4])
        table += MARK * (strengths * table.norm(dim=1)).outer(direction)

        states = [student.encode(*inputs.batch(rows)) for rows in batches]
        marks = torch.cat([strengths[inputs.batch(rows)[0][..., 0].T].ravel() for rows in batches])
        words = _flat(states)
        reader = torch.linalg.solve(words.T @ words + torch.eye(words.shape[1]), words.T @ marks)
        student.heads.queries[column] += FOCUS * reader

        features: list[Tensor] = []
        with student.heads.levels.register_forward_pre_hook(
            lambda _, given: features.append(given[0][:, column])
        ):
            for some in states:
                student.heads(some)
    present = torch.tensor(labels)[np.concatenate(batches)]
    weights, bias = _logistic(torch.cat(features), present, reader)
    student.heads.detectors.data[column, 0] = weights
    student.heads.detector_biases.data[column, 0] = bias


def _sample(lessons: Sequence[Lesson], column: int) -> tuple[list[str], list[float]]:
    """Sentences spread evenly over each lesson, and whether they have the attribute."""
    texts, labels = [], []
    for lesson in lessons:
        present = lesson.targets.states[:, column, 0] < 0.5
        for has_it in (True, False):
            rows = np.flatnonzero((present == has_it) & (lesson.targets.weights[:, column] > 0))
            some = [lesson.texts[row] for row in rows[:: len(rows) // _SAMPLE + 1].tolist()]
            texts += some
            labels += [float(has_it)] * len(some)
    return texts, labels


def _flat(states: Sequence[Tensor]) -> Tensor:
    words = torch.cat([some.flatten(0, 1) for some in states])
    return words - words.mean(0)


def _unused_direction(
    student: Student, inputs: StudentInputs, batches: Sequence[Indices]
) -> Tensor:
    """The one in which word states vary least, but for the one that normalising removes."""
    words = _flat([student.encode(*inputs.batch(rows)) for rows in batches])
    first, last = (student.norms[index].get_parameter("weight") for index in (0, -1))
    words = words / last
    direction = torch.linalg.eigh(words.T @ words).eigenvectors[:, 1]
    return functional.normalize(direction / first, dim=0)


def _logistic(features: Tensor, present: Tensor, reader: Tensor) -> tuple[Tensor, Tensor]:
    """Logistic regression, with every weight held small but that of the mark."""
    centre = features.mean(0)
    free = torch.zeros(len(centre) + 2, requires_grad=True)
    search = torch.optim.LBFGS([free], max_iter=60, line_search_fn="strong_wolfe")

    def weights() -> Tensor:
        return free[2:] + free[1] * reader

    def cost() -> Tensor:
        search.zero_grad()
        logits = (features - centre) @ weights() + free[0]
        total = functional.binary_cross_entropy_with_logits(logits, present, reduction="sum")
        total = total + _DECAY * free[2:].square().sum() + 1e-2 * free[:2].square().sum()
        torch.autograd.backward(total)
        return total

    search.step(cost)  # type: ignore[no-untyped-call]
    return weights().detach(), (free[0] - centre @ weights()).detach()
