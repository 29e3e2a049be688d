"""Choose the text that is most worth a teacher's time."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from absa_tui.base.arrays import Indices
from absa_tui.scoring.models import batches_by_length
from absa_tui.scoring.outputs import AGAINST
from absa_tui.scoring.vocabulary import Vocabulary
from trainer.datasets.example import Passage, sentence_key
from trainer.distillation.corpus import draw
from trainer.fitting.losses import word_sentences
from trainer.networks.heads import SentenceLogits, pool
from trainer.networks.precision import mixed_precision
from trainer.networks.student import Student, StudentInputs, student_inputs
from trainer.progress import track

_BATCH_WORDS = 4096
_COMPLAINT_WEIGHT = 1.5
_INCIDENT_WEIGHT = 4
_GREED = 5  # the power of a passage's worth that it is drawn by
_OVERHEAD = 6  # words that any passage costs a teacher
_SURPRISE_LENGTHS = range(5, 26)  # words; shorter ones mean what they seem to


def _entropy(logits: Tensor) -> Tensor:
    return functional.softplus(logits) - logits * logits.sigmoid()


@torch.inference_mode()
def _read(student: Student, inputs: StudentInputs) -> Iterator[tuple[Indices, SentenceLogits]]:
    """Batches of sentences, with what the student says of them."""
    passages = inputs.passages
    batches = batches_by_length(np.arange(len(passages)), inputs.lengths, words=_BATCH_WORDS)
    for rows in track(batches, "Looking for hard text"):
        with mixed_precision():
            words = student.heads(student(*inputs.batch(rows)))
        sentences = passages.sentences_of(rows)
        yield sentences, pool(words, word_sentences(passages.sentence_lengths[sentences]))


def doubtful_passages(
    student: Student, vocabulary: Vocabulary, passages: Sequence[Passage], words: int, seed: int
) -> list[Passage]:
    """About so many `words` where the student is unsure, above all of rare topics and incidents."""
    inputs = student_inputs(vocabulary, passages)
    owners = torch.from_numpy(np.repeat(np.arange(len(passages)), inputs.passages.sizes))
    topics = torch.zeros(len(passages), len(student.heads.topic_queries))
    incidents = torch.zeros(len(passages))
    for sentences, said in _read(student, inputs):
        unsure = _entropy(said.polarities)
        unsure[:, AGAINST] *= _COMPLAINT_WEIGHT
        topics.index_add_(0, owners[sentences], unsure[:, AGAINST:].sum(1))
        incidents.index_add_(0, owners[sentences], _entropy(said.incidents).sum(1))
    rarity = (topics.mean() / topics.mean(0)) ** 0.3
    lengths = inputs.passages.lengths
    worth = (topics @ rarity + _INCIDENT_WEIGHT * incidents).numpy() / (lengths + _OVERHEAD)
    order = draw(worth.astype(float) ** _GREED, seed)
    return [passages[row] for row in order[np.cumsum(lengths[order]) <= words].tolist()]


def surprising_sentences(
    student: Student, vocabulary: Vocabulary, passages: Sequence[Passage], polarity: int, count: int
) -> list[Passage]:
    """The sentences in which the student, reading each alone, most surely finds `polarity`.

    Taken from reviews whose stars say the opposite, these are where it is sure and wrong: sarcasm,
    wishes, other businesses, idioms.
    """
    distinct = {sentence_key(one.text): (one,) for passage in passages for one in passage}
    alone = [one for one in distinct.values() if len(one[0].text.split()) in _SURPRISE_LENGTHS]
    logits = np.zeros(len(alone))
    for sentences, said in _read(student, student_inputs(vocabulary, alone)):
        logits[sentences] = said.polarities[:, polarity].logsumexp(1).numpy()
    return [alone[row] for row in np.argsort(-logits)[:count].tolist()]
