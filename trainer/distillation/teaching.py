"""A teacher's word vectors for unlabelled passages, and a student's loss against them."""

import io
from collections.abc import Callable, Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from absa_tui.base.arrays import Indices
from absa_tui.scoring.models import batches_by_length
from absa_tui.scoring.passages import Passages
from trainer.datasets.example import Passage
from trainer.fitting.losses import imitation_loss, word_sentences
from trainer.fitting.objectives import Inputs, TrainingSet, shares_in
from trainer.networks.heads import Heads
from trainer.networks.precision import mixed_precision
from trainer.networks.student import Student, StudentInputs
from trainer.networks.teacher import Teacher
from trainer.progress import track
from trainer.stages import Stages

Vectors = NDArray[np.int8]  # one row a word

VECTOR_WEIGHT = 0.5  # of a word's mean squared error, against 1 for a sentence's topics
_STEP = 5 / 127  # the vectors are normalised, so that hardly a value is beyond 5
_RIDGE = 0.05
_BATCH_TOKENS = 1536
_SHARD = 2000  # passages that the teacher reads between checkpoints


def taught_vectors(
    teacher: Callable[[], Teacher], passages: Sequence[Passage], stages: Stages, name: str, key: str
) -> Vectors:
    """Kept in shards. The teacher is loaded only if one is missing."""

    def shard(start: int) -> Vectors:
        def read() -> bytes:
            vectors = teacher_vectors(teacher(), passages[start : start + _SHARD])
            np.save(stored := io.BytesIO(), vectors)
            return stored.getvalue()

        return np.asarray(np.load(io.BytesIO(stages.kept(f"{name}-{start}.npy", key, read))))

    starts = track(range(0, len(passages), _SHARD), f"Teaching {name} passages")
    return np.concatenate(list(map(shard, starts)))


@torch.inference_mode()
def teacher_vectors(teacher: Teacher, passages: Sequence[Passage]) -> Vectors:
    inputs = teacher.inputs(passages)
    counts = np.array([len(places) for places in inputs.word_tokens])
    return _vectors(teacher, inputs, Passages(counts, np.ones_like(counts)))


@torch.inference_mode()
def own_vectors(student: Student, inputs: StudentInputs) -> Vectors:
    """A student's reading, for it to keep to while it learns other things."""
    return _vectors(student, inputs, inputs.passages)


def _vectors(network: Student | Teacher, inputs: Inputs, layout: Passages) -> Vectors:
    vectors = np.empty((layout.lengths.sum(), network.heads.hidden.in_features), np.int8)
    with mixed_precision():
        for rows in batches_by_length(np.arange(len(layout)), inputs.lengths, words=_BATCH_TOKENS):
            steps = network(*inputs.batch(rows)).float() / _STEP
            vectors[layout.words_of(rows)] = steps.round().clamp(-127, 127).numpy()
    return vectors


class Imitation:
    """The teacher's vectors say far more of each word than its outputs do, so both are learned.

    `inputs` and `vectors` are those of `passages_in(sets)`.
    """

    def __init__(
        self, sets: Sequence[TrainingSet], inputs: StudentInputs, vectors: Vectors, heads: Heads
    ) -> None:
        self.inputs, self.shares = inputs, shares_in(sets)
        self._vectors, self._heads = vectors, heads.requires_grad_(False)
        self._sets = np.repeat(np.arange(len(sets)), [len(one.passages) for one in sets])
        self._own_attributes = torch.tensor([[bool(a) for a in s.names.attributes] for s in sets])
        self._own_topics = torch.tensor([[bool(t) for t in s.names.topics] for s in sets])

    def loss(self, network: Student | Teacher, rows: Indices) -> Tensor:
        passages = self.inputs.passages
        wanted = torch.from_numpy(self._vectors[passages.words_of(rows)]) * _STEP
        with mixed_precision():
            vectors = network(*self.inputs.batch(rows))
            words, taught = network.heads(vectors), self._heads(wanted)
        sets = np.repeat(self._sets[rows], passages.sizes[rows])
        outputs = imitation_loss(
            (network.heads, words),
            (self._heads, taught),
            word_sentences(passages.sentence_lengths[passages.sentences_of(rows)]),
            self._own_attributes[sets].float(),
            self._own_topics[sets].float(),
        )
        return outputs + VECTOR_WEIGHT * _unexplained(wanted, vectors)


def _unexplained(wanted: Tensor, vectors: Tensor) -> Tensor:
    """What the best linear map from `vectors` misses, so the student may choose its own axes."""
    wanted, vectors = wanted - wanted.mean(0), vectors - vectors.mean(0)
    with torch.no_grad(), mixed_precision():
        gram, products = (vectors.T @ vectors).float(), (vectors.T @ wanted).float()
    ridge = _RIDGE * len(vectors) * torch.eye(len(gram))
    projection = torch.linalg.solve(gram + ridge, products)
    with mixed_precision():
        fitted = vectors @ projection
    return torch.square(fitted.float() - wanted).mean(1).sum()
