"""The six supervised methods. Each fits one model for the attribute and another for the score."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from absa_tui.base.arrays import Indices
from absa_tui.base.errors import UserError
from trainer.baselines.network import Design, NetworkSettings, fit_network
from trainer.baselines.readers import Cnn, CnnLstm, Lstm, TextEncoder
from trainer.baselines.sentences.task import Classifier, TaskSentence, content_words
from trainer.baselines.tokens import Sequences, WordIndex

Documents = Sequence[Sequence[str]]
SentenceModel = Callable[[Documents], Indices]

DROPOUT = 0.4


@dataclass(frozen=True)
class NetworkShape:
    widths: tuple[int, ...]
    embedding_size: int


PAPER_SHAPES = NetworkShape((1, 2), 100), NetworkShape((1, 2, 3, 4, 5), 300)  # attribute, sentiment


def _words_and_pairs(words: Sequence[str]) -> list[str]:
    return [*words, *map(" ".join, pairwise(words))]


def _bag_of_words(method: str, documents: Documents, labels: Indices, seed: int) -> SentenceModel:
    counts, weights = CountVectorizer(analyzer=list), TfidfVectorizer(analyzer=_words_and_pairs)
    steps = {
        "svm": (weights, LinearSVC(C=0.5, random_state=seed)),
        "naive-bayes": (counts, MultinomialNB(alpha=0.5)),
        "logistic": (weights, LogisticRegression(C=20, solver="newton-cg")),
    }
    model: SentenceModel = make_pipeline(*steps[method]).fit(documents, labels).predict
    return model


def _fit(
    method: str,
    documents: Documents,
    labels: Indices,
    shape: NetworkShape,
    settings: NetworkSettings,
) -> SentenceModel:
    readers: dict[str, Callable[[int], TextEncoder]] = {
        "cnn": partial(Cnn, widths=shape.widths),
        "lstm": Lstm,
        "cnn-lstm": partial(CnnLstm, widths=shape.widths),
    }
    if method not in readers:
        return _bag_of_words(method, documents, labels, settings.seed)
    vocabulary = WordIndex(documents, settings.vectors)
    design = Design(readers[method], shape.embedding_size, DROPOUT)
    inputs = Sequences(documents, vocabulary)
    network = fit_network(design, vocabulary, inputs, labels[:, None], settings)
    return lambda others: network.predict(Sequences(others, vocabulary))[:, 0]


def fit(
    method: str,
    sentences: Sequence[TaskSentence],
    settings: NetworkSettings,
    shapes: tuple[NetworkShape, NetworkShape] = PAPER_SHAPES,
) -> Classifier:
    documents = content_words([sentence.text for sentence in sentences])
    scored = [row for row, sentence in enumerate(sentences) if sentence.scores and documents[row]]
    attributes, attribute_labels = np.unique([s.attribute for s in sentences], return_inverse=True)
    scores, score_labels = np.unique([sentences[row].score for row in scored], return_inverse=True)
    if min(len(attributes), len(scores)) < 2:
        raise UserError(
            f"Too little to learn from in {len(sentences):,} training sentences: "
            "they need at least two different attributes and two different scores"
        )
    attribute = _fit(method, documents, attribute_labels, shapes[0], settings)
    score = _fit(method, [documents[row] for row in scored], score_labels, shapes[1], settings)

    def classify(texts: Sequence[str]) -> tuple[list[str], list[int]]:
        words = content_words(texts)
        return attributes[attribute(words)].tolist(), scores[score(words)].tolist()

    return classify
