"""The names of the methods, and which of them run. Light enough for the command line to import."""

from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from typing import TypeVar

from absa_tui.base.errors import UserError
from trainer.progress import console

Method = TypeVar("Method", bound=StrEnum)
Prepared = TypeVar("Prepared")


class SentenceMethod(StrEnum):
    LEXICON = "lexicon"
    SVM = "svm"
    NAIVE_BAYES = "naive-bayes"
    LOGISTIC = "logistic"
    CNN = "cnn"
    LSTM = "lstm"
    CNN_LSTM = "cnn-lstm"
    BUNDLED = "bundled"


class ReviewMethod(StrEnum):
    COMMONEST = "commonest"
    RECURSIVE = "recursive"
    RECURRENT = "recurrent"
    LSTM = "lstm"
    MULTITASK_RECURSIVE = "multitask-recursive"
    MULTITASK_LSTM = "multitask-lstm"
    TITLE_LSTM = "title-lstm"
    BUNDLED = "bundled"


class UnavailableError(UserError):
    """A method lacks something optional: word lists, titles, the parser or a pack."""


def ready(
    chosen: Sequence[Method], every: Sequence[Method], prepare: Callable[[Method], Prepared]
) -> Iterator[tuple[Method, Prepared]]:
    """Prepare all before any trains, so that a mistake costs no waiting.

    A method that lacks something is an error if it was chosen by name, and is otherwise skipped.
    """
    prepared = {}
    for method in dict.fromkeys(chosen or every):
        try:
            prepared[method] = prepare(method)
        except UnavailableError as error:
            if chosen:
                raise UserError(f"Cannot run {method}. {error}") from error
            console.print(f"Skipping {method}. {error}")
    for done, (method, one) in enumerate(prepared.items(), 1):
        console.print(f"{done}/{len(prepared)} {method}")
        yield method, one
