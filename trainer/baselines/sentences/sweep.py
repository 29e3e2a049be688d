"""The paper's Table 7c and Figure 10: the CNN-LSTM with one setting changed at a time."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from trainer.baselines.embeddings import WordVectors
from trainer.baselines.methods import SentenceMethod
from trainer.baselines.network import NetworkSettings
from trainer.baselines.sentences import trained
from trainer.baselines.sentences.measures import measure
from trainer.baselines.sentences.task import TaskSentence
from trainer.baselines.sentences.trained import PAPER_SHAPES, NetworkShape
from trainer.baselines.trial import one_thread
from trainer.progress import console

WIDTHS = ((1,), (2,), (3,), (1, 2), (1, 2, 3), (1, 2, 3, 4), (1, 2, 3, 4, 5))
LEARNED_SIZES = (100, 300)
HALVINGS = (8, 4, 2, 1)
EPOCHS = (1, 3, 10, 30)
FIT_SAMPLE = 2000  # training sentences on which training accuracy is measured


@dataclass(frozen=True)
class Variant:
    sentences: int
    epochs: int | None
    embeddings: str | None  # None: learned from nothing
    shapes: tuple[NetworkShape, NetworkShape] = PAPER_SHAPES

    def reshaped(self, **changes: Any) -> "Variant":
        attribute, sentiment = (replace(shape, **changes) for shape in self.shapes)
        return replace(self, shapes=(attribute, sentiment))


def _variations(base: Variant, files: Sequence[str]) -> Iterator[tuple[str, str | int, Variant]]:
    for size in LEARNED_SIZES:
        learned = replace(base, embeddings=None).reshaped(embedding_size=size)
        yield "embeddings", f"learned {size}", learned
    for name in files:
        yield "embeddings", name, replace(base, embeddings=name)
    for widths in WIDTHS:
        yield "widths", ",".join(map(str, widths)), base.reshaped(widths=widths)
    for divisor in HALVINGS:
        size = base.sentences // divisor
        yield "sentences", size, replace(base, sentences=size)
    for epochs in EPOCHS:
        yield "epochs", epochs, replace(base, epochs=epochs)


def run_sweep(
    train: Sequence[TaskSentence],
    test: Sequence[TaskSentence],
    embeddings: Mapping[str, WordVectors],
    epochs: int | None,
    seed: int,
) -> Iterator[dict[str, Any]]:
    """Around the paper's shapes, the first embeddings given, all of `train` and `epochs`."""

    @cache
    def run(variant: Variant) -> dict[str, Any]:
        vectors = embeddings[variant.embeddings] if variant.embeddings else {}
        seen, settings = train[: variant.sentences], NetworkSettings(variant.epochs, seed, vectors)
        with one_thread():
            classify = trained.fit(SentenceMethod.CNN_LSTM, seen, settings, variant.shapes)
            tested, fitted = (
                measure(part, *classify([sentence.text for sentence in part]))
                for part in (test, seen[:FIT_SAMPLE])
            )
        kept = ("attribute_accuracy", "sentiment_accuracy")
        return tested | {f"training_{name}": fitted[name] for name in kept}

    base = Variant(len(train), epochs, next(iter(embeddings), None))
    variations = list(_variations(base, list(embeddings)))
    for done, (setting, value, variant) in enumerate(variations, 1):
        console.print(f"{done}/{len(variations)} {setting}: {value}")
        yield {"setting": setting, "value": value, **run(variant)}
