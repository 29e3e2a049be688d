"""The paper's methods. Each model rates reviews in the first category, or in all of them."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from absa_tui.base.arrays import Indices
from trainer.baselines.network import Design, NetworkSettings, fit_network
from trainer.baselines.parsing import Parse
from trainer.baselines.readers import Recursive, TextEncoder
from trainer.baselines.reviews.dataset import Review, ratings_of
from trainer.baselines.reviews.trees import Forest
from trainer.baselines.tokens import Sequences, WordIndex, tokenise

ReviewModel = Callable[[Sequence[Review]], Indices]  # gives [reviews, categories]

EMBEDDING_SIZE = 128


def fit_commonest(train: Sequence[Review]) -> ReviewModel:
    modes = [np.bincount(category).argmax() for category in ratings_of(train).T]
    return lambda reviews: np.tile(modes, (len(reviews), 1))


def fit_sequential(
    reader: Callable[[int], TextEncoder],
    field: Callable[[Review], str],
    train: Sequence[Review],
    tasks: int,
    settings: NetworkSettings,
) -> ReviewModel:
    def words(reviews: Sequence[Review]) -> list[list[str]]:
        return tokenise([field(review) for review in reviews])

    documents, labels = words(train), ratings_of(train)[:, :tasks] - 1
    vocabulary = WordIndex(documents, settings.vectors)
    inputs = Sequences(documents, vocabulary)
    network = fit_network(Design(reader, EMBEDDING_SIZE), vocabulary, inputs, labels, settings)
    return lambda reviews: network.predict(Sequences(words(reviews), vocabulary)) + 1


def fit_recursive(
    parses: Mapping[Review, Parse], train: Sequence[Review], tasks: int, settings: NetworkSettings
) -> ReviewModel:
    """Only the root has a label, so the loss is there alone."""
    vocabulary = WordIndex((parses[review].words for review in train), settings.vectors)

    def forest(reviews: Sequence[Review]) -> Forest:
        return Forest([parses[review] for review in reviews], vocabulary)

    design, labels = Design(Recursive, EMBEDDING_SIZE), ratings_of(train)[:, :tasks] - 1
    network = fit_network(design, vocabulary, forest(train), labels, settings)
    return lambda reviews: network.predict(forest(reviews)) + 1
