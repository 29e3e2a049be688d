"""Train a method, run it, and time both by the CPU clock on one thread."""

import gc
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Generic, TypeVar

import torch
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

Item = TypeVar("Item")
Answers = TypeVar("Answers")


@dataclass(frozen=True)
class Trial(Generic[Answers]):
    answers: Answers
    training_seconds: float
    per_second: float


@contextmanager
def one_thread() -> Iterator[None]:
    """Networks this small gain little from more, and one gives the same figures on every run."""
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    torch.optim.SGD([torch.zeros(1)])  # the first optimiser imports for a second: not on the clock
    gc.freeze()  # nor is a sweep for garbage through everything that was imported
    try:
        with threadpool_limits(1):
            yield
    finally:
        gc.unfreeze()
        torch.set_num_threads(before)


def run_trial(
    fit: Callable[[], Callable[[Sequence[Item]], Answers]], test: Sequence[Item]
) -> Trial[Answers]:
    with one_thread():
        started = time.process_time()
        model = fit()
        trained = time.process_time()
        answers = model(test)
        seconds = max(time.process_time() - trained, 1e-3)
    return Trial(answers, round(trained - started, 2), round(len(test) / seconds))
