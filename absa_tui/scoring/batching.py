"""Score many reviews on all cores, a bounded number of batches at a time."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from absa_tui.base.arrays import Indices
from absa_tui.base.cores import available_cores
from absa_tui.reviews import Reviews
from absa_tui.scores import Scores
from absa_tui.scoring.cache import ScoreCache, trim_cache
from absa_tui.scoring.sides import scoring_keys

Done = TypeVar("Done")

BATCH_CHARACTERS = 200_000  # about 2,500 sentences
_SMALLEST_BATCH = 20_000
_TEXT_OVERHEAD = 30  # characters; keeps batches of one-word reviews from growing huge


def in_batches(
    work: Callable[[Indices], Done],
    rows: Indices,
    lengths: NDArray[np.int32],
    threads: int | None = None,
) -> Iterator[tuple[Indices, Done]]:
    """Apply `work` to consecutive batches of `rows`, in order. `lengths` is indexed by row."""
    if not len(rows):
        return
    threads = threads or available_cores()
    ends = np.cumsum(lengths[rows] + _TEXT_OVERHEAD, dtype=np.int64)
    size = np.clip(ends[-1] // (2 * threads) + 1, _SMALLEST_BATCH, BATCH_CHARACTERS)
    running: deque[tuple[Indices, Future[Done]]] = deque()
    pool = ThreadPoolExecutor(threads, "scoring")
    try:
        for batch in np.split(rows, np.flatnonzero(np.diff(ends // size)) + 1):
            running.append((batch, pool.submit(work, batch)))
            if len(running) > 2 * threads:
                done, future = running.popleft()
                yield done, future.result()
        for done, future in running:
            yield done, future.result()
    finally:
        pool.shutdown(cancel_futures=True)


def score_all(
    work: Callable[[Indices], Scores],
    reviews: Reviews,
    rows: Indices,
    cache: ScoreCache | None,
    threads: int | None = None,
) -> Iterator[tuple[Indices, Scores]]:
    """Rows with their scores: first those in the cache, then the rest as `work` scores them."""
    if cache is None:
        yield from in_batches(work, rows, reviews.lengths, threads)
        return

    def work_and_store(batch: Indices) -> Scores:
        scores = work(batch)
        cache.store(scoring_keys(reviews, batch), scores)
        return scores

    missing = np.ones(len(rows), bool)
    for found, scores in cache.find(scoring_keys(reviews, rows)):
        missing[found] = False
        yield rows[found], scores
    if missing.any():
        trim_cache()
        yield from in_batches(work_and_store, rows[missing], reviews.lengths, threads)
        trim_cache()
