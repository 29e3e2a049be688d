"""Give the base model the outputs of a new scheme, each fitted as a probe on the frozen network.

An output is a row of weights over a word's features, then over its embedding, then a bias.
"""

import copy
from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from absa_tui.pack import Scheme
from absa_tui.scoring.models import batches_by_length
from absa_tui.scoring.vocabulary import Vocabulary
from trainer.datasets.example import Example, Passage
from trainer.fitting.losses import word_sentences
from trainer.networks.heads import WordLogits
from trainer.networks.sentence_encoder import SentenceEncoder
from trainer.networks.student import Student, student_inputs
from trainer.retraining.dataset import Dataset
from trainer.retraining.probe import Probe, prior_from
from trainer.retraining.scheme import GROUPS, Output, general_topics, labelled_outputs, outputs_of

MOST_EXAMPLES = 10_000  # fine-tuning learns the rest
POSITIVE_TRUST = 3.0  # in "this sentence has it", against 1 for "it has not"
UNLABELLED_TRUST = 0.1  # at first, in "this ordinary sentence does not have what is added"
TAUGHT_TRUST = 0.3
# Before any label: the logits of an output's own name, and of an average word or sentence.
_WORD_LOGITS, _SENTENCE_LOGITS = (3.0, -5.0), (8.0, -2.0)

OutputWeights = dict[Output, Tensor]


class BaseModel:
    def __init__(
        self,
        student: Student,
        vocabulary: Vocabulary,
        dataset: Dataset,
        teacher: SentenceEncoder | None,
    ) -> None:
        self._student, self._vocabulary, self._dataset = student, vocabulary, dataset
        self._teacher, self._rows = teacher, _rows_of(student, dataset.base.scheme)

    def extended(self, examples: Sequence[Example], unlabelled: Sequence[Passage]) -> Student:
        """A copy for the dataset's scheme."""
        student, dataset = copy.deepcopy(self._student), self._dataset
        if not dataset.new_outputs:
            return student
        scheme = dataset.scheme
        # A general topic starts as its attribute, and fine-tuning parts it from any others.
        general = general_topics(scheme)
        probed = [output for output in dataset.new_outputs if output not in general]
        rows = self._rows | self._learn(probed, examples[:MOST_EXAMPLES], unlabelled)
        rows |= {new: rows[general[new]] for new in dataset.new_outputs if new in general}
        _set_rows(student, scheme, rows)

        queries = student.heads.topic_queries.detach()
        known = dict(zip((t.code for t in dataset.base.scheme.topics), queries, strict=True))
        listed = [known.get(topic.code, queries.mean(0)) for topic in scheme.topics]
        student.heads.topic_queries = nn.Parameter(torch.stack(listed))
        return student

    def _learn(
        self, outputs: Sequence[Output], examples: Sequence[Example], unlabelled: Sequence[Passage]
    ) -> OutputWeights:
        """The network's probe and the teacher's vote on the unlabelled text, for a last fit."""
        passages = [*((example,) for example in examples), *unlabelled]
        probes = [self._own_probe(outputs, passages)]
        if self._teacher:
            probes.append(self._teachers_probe(self._teacher, outputs, passages))

        told = [labelled_outputs(example, self._dataset.scheme) for example in examples]
        own, others = slice(len(told)), slice(len(told), None)
        labels, trust = torch.zeros(2, sum(map(len, passages)), len(outputs))
        labels[own] = torch.tensor([[one.get(o, False) for o in outputs] for one in told])
        trust[own] = torch.tensor([[o in one for o in outputs] for one in told])
        trust[labels == 1] = POSITIVE_TRUST
        trust[others] = 0 if self._dataset.new_domain else UNLABELLED_TRUST

        votes = [probe.logits(probe.fit(labels, trust)).sigmoid() for probe in probes]
        labels[others], trust[others] = torch.stack(votes).mean(0)[others], TAUGHT_TRUST
        return dict(zip(outputs, probes[0].fit(labels, trust), strict=True))

    @torch.no_grad()
    def _own_probe(self, outputs: Sequence[Output], passages: Sequence[Passage]) -> Probe:
        student, inputs = self._student, student_inputs(self._vocabulary, passages)
        embeddings = student.unit_embeddings(torch.from_numpy(inputs.features))
        contexts = torch.empty_like(embeddings)
        for rows in batches_by_length(np.arange(len(passages)), inputs.lengths):
            vectors = student(*inputs.batch(rows))
            contexts[inputs.passages.words_of(rows)] = student.heads.features(vectors)
        parts = contexts, embeddings
        return Probe(
            torch.cat(parts, 1),
            word_sentences(inputs.passages.sentence_lengths),
            torch.stack([self._prior(output, embeddings.mean(0)) for output in outputs]),
            torch.cat([part.var(0).sum().sqrt().expand(part.shape[1]) for part in parts]),
        )

    def _prior(self, output: Output, centre: Tensor) -> Tensor:
        """The base model's output of that name, or else the words that mean about the same."""
        for namesake in (output, Output("attributes", output.name), Output("topics", output.name)):
            if namesake in self._rows and output.name not in self._dataset.seed_words:
                return self._rows[namesake]
        meanings = torch.stack([self._meaning(phrase) for phrase in self._phrases(output)])
        return torch.cat([torch.zeros_like(centre), prior_from(meanings, centre, *_WORD_LOGITS)])

    def _meaning(self, phrase: str) -> Tensor:
        words = student_inputs(self._vocabulary, [(Example(phrase, {}),)]).features
        return self._student.unit_embeddings(torch.from_numpy(words)).mean(0)

    def _teachers_probe(
        self, teacher: SentenceEncoder, outputs: Sequence[Output], passages: Sequence[Passage]
    ) -> Probe:
        vectors = teacher([sentence.text for passage in passages for sentence in passage])
        centre = vectors.mean(0)
        priors = [prior_from(teacher(self._phrases(o)), centre, *_SENTENCE_LOGITS) for o in outputs]
        return Probe(vectors, torch.arange(len(vectors)), torch.stack(priors))

    def _phrases(self, output: Output) -> list[str]:
        return [output.name.replace("_", " "), *self._dataset.seed_words.get(output.name, ())]


def _rows_of(student: Student, scheme: Scheme) -> OutputWeights:
    rows: list[Tensor] = []
    for group in GROUPS:
        place = WordLogits._fields.index(group)
        weights, biases = student.heads.weights[place], student.heads.biases[place]
        skips = student.skips.get(group, torch.zeros_like(weights))
        rows += torch.column_stack([weights, skips, biases]).detach()
    return dict(zip(outputs_of(scheme), rows, strict=True))


def _set_rows(student: Student, scheme: Scheme, rows: Mapping[Output, Tensor]) -> None:
    outputs, width = outputs_of(scheme), student.embedding.embedding_dim
    matrix = torch.stack([rows[output] for output in outputs])
    for group in GROUPS:
        own, place = matrix[[o.group == group for o in outputs]], WordLogits._fields.index(group)
        student.heads.weights[place] = nn.Parameter(own[:, :width].clone())
        student.heads.biases[place] = nn.Parameter(own[:, -1].clone())
        if len(own):
            student.skips[group] = nn.Parameter(own[:, width:-1].clone())
