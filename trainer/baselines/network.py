"""Embedding, reader and softmax: the one form that every network of both papers takes."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
import torch
from torch import Tensor, nn

from absa_tui.base.arrays import Indices
from absa_tui.scoring.models import batches_by_length
from trainer.baselines.embeddings import WordVectors, embedding_layer
from trainer.baselines.readers import TextEncoder
from trainer.baselines.tokens import WordIndex
from trainer.fitting.loop import passes_over, train
from trainer.fitting.objectives import Inputs

TEXTS_TO_SEE, FEWEST_EPOCHS, MOST_EPOCHS = 10_000, 4, 30
BATCH_SIZE = 32
SCORING_BATCH_SIZE = 128
LEARNING_RATE = 2e-3
EMBEDDING_LEARNING_RATE = 2e-2


@dataclass(frozen=True)
class NetworkSettings:
    epochs: int | None = None  # None: `usual_epochs`
    seed: int = 0
    vectors: WordVectors = field(default_factory=dict)


@dataclass(frozen=True)
class Design:
    reader: Callable[[int], TextEncoder]  # given the width of the embedding
    embedding_size: int  # where there are no pretrained vectors
    dropout: float = 0.0


class Network(nn.Module):
    """One softmax for each task, on a shared reader."""

    def __init__(self, embedding: nn.Embedding, design: Design, tasks: int, classes: int) -> None:
        super().__init__()
        self.embedding = embedding
        self.reader = design.reader(embedding.embedding_dim)
        self.dropout = nn.Dropout(design.dropout)
        self.output = nn.Linear(self.reader.size, tasks * classes)
        self.classes = classes

    def forward(self, words: Tensor, *structure: Tensor) -> Tensor:
        features = self.reader(self.dropout(self.embedding(words)), *structure)
        logits: Tensor = self.output(self.dropout(features))
        return logits.view(len(logits), self.classes, -1)

    @torch.inference_mode()
    def predict(self, inputs: Inputs) -> Indices:
        """The likeliest class of each text (rows) in each task (columns)."""
        rows = np.arange(len(inputs.lengths))
        batches = batches_by_length(rows, inputs.lengths, SCORING_BATCH_SIZE)
        classes = torch.cat([self(*inputs.batch(batch)).argmax(1) for batch in batches])
        return classes.numpy()[np.argsort(np.concatenate(batches))]


def usual_epochs(texts: int) -> int:
    """The paper's 30 on a few hundred texts, and fewer on more, to keep a comparison quick."""
    return min(max(-(-TEXTS_TO_SEE // texts), FEWEST_EPOCHS), MOST_EPOCHS)


def _batches(lengths: Indices, epochs: int, seed: int) -> list[Indices]:
    random = np.random.default_rng(seed)
    batches: list[Indices] = []
    for rows in passes_over(np.ones(len(lengths)), epochs, seed):
        ordered = batches_by_length(rows, lengths, BATCH_SIZE)
        batches += [ordered[index] for index in random.permutation(len(ordered))]
    return batches


def fit_network(
    design: Design,
    vocabulary: WordIndex,
    inputs: Inputs,
    labels: Indices,
    settings: NetworkSettings,
) -> Network:
    """`labels` has a row for each text and a column for each task. The tasks' losses are summed."""
    torch.default_generator.manual_seed(settings.seed)
    embedding = embedding_layer(vocabulary, settings.vectors, design.embedding_size)
    network = Network(embedding, design, labels.shape[1], int(labels.max()) + 1)
    dense = [weights for weights in network.parameters() if weights is not embedding.weight]
    optimisers = [
        torch.optim.Adam(dense, LEARNING_RATE, fused=True),
        torch.optim.SparseAdam(embedding.parameters(), EMBEDDING_LEARNING_RATE),
    ]

    def loss(rows: Indices) -> Tensor:
        truth = torch.from_numpy(labels[rows])
        return nn.functional.cross_entropy(network(*inputs.batch(rows)), truth, reduction="sum")

    epochs = settings.epochs or usual_epochs(len(labels))
    batches = _batches(inputs.lengths, epochs, settings.seed)
    title = f"Training {type(network.reader).__name__}"
    train(network, optimisers, batches, loss, title=title, seed=settings.seed)
    return network
