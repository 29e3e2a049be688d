"""Every method on the same training and test sentences."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from trainer.baselines import bundled
from trainer.baselines.methods import SentenceMethod, UnavailableError, ready
from trainer.baselines.network import NetworkSettings
from trainer.baselines.sentences import trained
from trainer.baselines.sentences.lexicon import read_lexicon
from trainer.baselines.sentences.measures import measure
from trainer.baselines.sentences.task import NONE, Classifier, TaskSentence
from trainer.baselines.trial import run_trial

UNTRAINED = (SentenceMethod.LEXICON, SentenceMethod.BUNDLED)


def compare_methods(
    chosen: Sequence[SentenceMethod],
    train: Sequence[TaskSentence],
    test: Sequence[TaskSentence],
    settings: NetworkSettings,
    word_lists: Sequence[Path] = (),
    model: Path | None = None,
) -> Iterator[dict[str, Any]]:
    """A row for each chosen method or, with none chosen, for each that can run."""
    attributes = {sentence.attribute for sentence in (*train, *test)} - {NONE}
    texts = [sentence.text for sentence in test]

    def prepare(method: SentenceMethod) -> Callable[[], Classifier]:
        if method is SentenceMethod.LEXICON:
            if not word_lists:
                raise UnavailableError("It needs word lists: give them with --lexicon")
            lexicon = read_lexicon(word_lists, attributes)
            return lambda: lexicon
        if method is SentenceMethod.BUNDLED:
            return partial(
                bundled.sentence_classifier, bundled.choose_pack(model, attributes, texts)
            )
        return partial(trained.fit, method, train, settings)

    for method, fit in ready(chosen, list(SentenceMethod), prepare):
        trial = run_trial(fit, texts)
        yield {
            "method": method.value,
            **measure(test, *trial.answers),
            "training_sentences": None if method in UNTRAINED else len(train),
            "training_seconds": None if method in UNTRAINED else trial.training_seconds,
            "sentences_per_second": trial.per_second,
        }
