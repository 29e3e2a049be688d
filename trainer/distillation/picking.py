"""Choose the passages that are most worth a teacher's time."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from absa_tui.scoring.models import batches_by_length
from absa_tui.scoring.outputs import AGAINST
from absa_tui.scoring.vocabulary import Vocabulary
from trainer.datasets.example import Passage
from trainer.distillation.corpus import draw
from trainer.fitting.losses import word_sentences
from trainer.networks.heads import pool
from trainer.networks.precision import mixed_precision
from trainer.networks.student import Student, StudentInputs, student_inputs
from trainer.progress import track

_BATCH_WORDS = 4096
_COMPLAINT_WEIGHT = 1.5
_INCIDENT_WEIGHT = 4
_GREED = 5  # the power of a passage's worth that it is drawn by
_OVERHEAD = 6  # words that any passage costs a teacher


def _entropy(logits: Tensor) -> Tensor:
    return functional.softplus(logits) - logits * logits.sigmoid()


@torch.inference_mode()
def doubts(student: Student, inputs: StudentInputs) -> tuple[NDArray[np.float32], ...]:
    """Per passage, the entropy of what the student says of each topic, and of incidents."""
    passages = inputs.passages
    topics = torch.zeros(len(passages), len(student.heads.topic_queries))
    incidents = torch.zeros(len(passages))
    batches = batches_by_length(np.arange(len(passages)), inputs.lengths, words=_BATCH_WORDS)
    for rows in track(batches, "Looking for hard passages"):
        with mixed_precision():
            words = student.heads(student(*inputs.batch(rows)))
        pooled = pool(words, word_sentences(passages.sentence_lengths[passages.sentences_of(rows)]))
        unsure = _entropy(pooled.polarities)
        unsure[:, AGAINST] *= _COMPLAINT_WEIGHT
        owners = torch.from_numpy(np.repeat(rows, passages.sizes[rows]))
        topics.index_add_(0, owners, unsure[:, AGAINST:].sum(1))
        incidents.index_add_(0, owners, _entropy(pooled.incidents).sum(1))
    return topics.numpy(), incidents.numpy()


def pick(
    student: Student, vocabulary: Vocabulary, passages: Sequence[Passage], words: int, seed: int
) -> list[Passage]:
    """About so many `words` where the student is unsure, above all of rare topics and incidents."""
    inputs = student_inputs(vocabulary, passages)
    topics, incidents = doubts(student, inputs)
    rarity = (topics.mean() / topics.mean(0)) ** 0.3
    lengths = inputs.passages.lengths
    worth = (topics @ rarity + _INCIDENT_WEIGHT * incidents) / (lengths + _OVERHEAD)
    order = draw(worth.astype(float) ** _GREED, seed)
    return [passages[row] for row in order[np.cumsum(lengths[order]) <= words].tolist()]
