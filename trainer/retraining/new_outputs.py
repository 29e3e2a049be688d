"""Give the base model the outputs of a new scheme, each fitted as a probe on the frozen network.

An output is a row of weights over a word's features, then over its embedding, then a bias.
"""

import copy
from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from absa_tui.pack import Scheme
from absa_tui.scoring.models import batches_by_length
from absa_tui.scoring.vocabulary import Vocabulary
from trainer.datasets.example import Example, Passage
from trainer.fitting.losses import word_sentences
from trainer.networks.heads import WordLogits
from trainer.networks.student import Student, student_inputs
from trainer.retraining.dataset import Dataset
from trainer.retraining.probe import Features, fit_probe
from trainer.retraining.scheme import GROUPS, Output, labelled_outputs, outputs_of

NAME_LOGIT, OTHER_LOGIT = 3.0, -5.0  # of an output's own name and of other words, before any label
MOST_EXAMPLES = 10_000  # fine-tuning learns the rest
UNLABELLED_TRUST = 0.1  # at first, in "this ordinary sentence does not have it"
_RIDGE = 0.1

Rows = dict[Output, Tensor]


class BaseModel:
    def __init__(self, student: Student, vocabulary: Vocabulary, dataset: Dataset) -> None:
        self._student, self._vocabulary, self._dataset = student, vocabulary, dataset
        self._rows = _rows_of(student, dataset.base.scheme)
        self._width = student.embedding.embedding_dim

    def extended(self, examples: Sequence[Example], ordinary: Sequence[Passage]) -> Student:
        """A copy for the dataset's scheme. Few of the `ordinary` sentences have a new output."""
        student, dataset = copy.deepcopy(self._student), self._dataset
        if not dataset.new_outputs:
            return student
        scheme = dataset.scheme
        firsts = {a: scheme.topics[scheme.topics_under(n)[0]] for n, a in enumerate(scheme.attributes)}
        # A general topic starts as its attribute, and fine-tuning parts it from any others.
        general = {Output("topics", t.code): Output("attributes", a) for a, t in firsts.items()}
        probed = [output for output in dataset.new_outputs if output not in general]
        rows = self._rows | self._probe(probed, examples[:MOST_EXAMPLES], ordinary)
        rows |= {new: rows[general[new]] for new in dataset.new_outputs if new in general}
        _set_rows(student, scheme, rows)

        queries = student.heads.topic_queries.detach()
        known = dict(zip((t.code for t in dataset.base.scheme.topics), queries, strict=True))
        listed = [known.get(topic.code, queries.mean(0)) for topic in scheme.topics]
        student.heads.topic_queries = nn.Parameter(torch.stack(listed))
        return student

    def _probe(
        self, outputs: Sequence[Output], examples: Sequence[Example], ordinary: Sequence[Passage]
    ) -> Rows:
        features = self._features([*((example,) for example in examples), *ordinary])
        told = [labelled_outputs(example, self._dataset.scheme) for example in examples]
        labels, trust = torch.zeros(2, int(features.sentences[-1]) + 1, len(outputs))
        labels[: len(told)] = torch.tensor([[one.get(o, False) for o in outputs] for one in told])
        trust[: len(told)] = torch.tensor([[o in one for o in outputs] for one in told])
        trust[len(told) :] = UNLABELLED_TRUST

        contexts, embeddings = features.values.split(self._width, 1)
        spreads = [part.var(0).sum().sqrt().expand(self._width) for part in (contexts, embeddings)]
        prior = torch.stack([self._prior(output, embeddings.mean(0)) for output in outputs])
        weights = fit_probe(features, labels, trust, prior, torch.cat(spreads))
        if ordinary:  # those that it still finds absent are now taken for counter-examples
            trust[len(told) :] = features.logits(weights)[len(told) :] < 0
            weights = fit_probe(features, labels, trust, prior, torch.cat(spreads))
        return dict(zip(outputs, weights, strict=True))

    def _prior(self, output: Output, centre: Tensor) -> Tensor:
        """The base model's output of that name, or else the words that mean about the same."""
        seeds = self._dataset.seed_words.get(output.name, ())
        for namesake in (output, Output("attributes", output.name), Output("topics", output.name)):
            if namesake in self._rows and not seeds:
                return self._rows[namesake]
        phrases = [output.name.replace("_", " "), *seeds]
        meanings = torch.stack([self._meaning(phrase, centre) for phrase in phrases])
        likeness = meanings @ meanings.T + _RIDGE * torch.eye(len(phrases))
        wanted = torch.full((len(phrases),), (NAME_LOGIT - OTHER_LOGIT) * (1 + _RIDGE))
        skip = torch.linalg.solve(likeness, wanted) @ meanings
        return torch.cat([torch.zeros(self._width), skip, OTHER_LOGIT - skip[None] @ centre])

    @torch.no_grad()
    def _meaning(self, phrase: str, centre: Tensor) -> Tensor:
        words = student_inputs(self._vocabulary, [(Example(phrase, {}),)]).features
        embeddings = self._student.unit_embeddings(torch.from_numpy(words))
        return functional.normalize(embeddings.mean(0) - centre, dim=0)

    @torch.no_grad()
    def _features(self, passages: Sequence[Passage]) -> Features:
        student, inputs = self._student, student_inputs(self._vocabulary, passages)
        contexts = torch.empty(len(inputs.features), self._width)
        for rows in batches_by_length(np.arange(len(passages)), inputs.lengths):
            vectors = student(*inputs.batch(rows))
            contexts[inputs.passages.words_of(rows)] = student.heads.features(vectors)
        embeddings = student.unit_embeddings(torch.from_numpy(inputs.features))
        sentences = word_sentences(inputs.passages.sentence_lengths)
        return Features(torch.cat([contexts, embeddings], 1), sentences)


def _rows_of(student: Student, scheme: Scheme) -> Rows:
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
