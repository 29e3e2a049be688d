"""Files to ratings: read, choose a pack, score."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from absa_tui.analysis.choosing import choose_pack, find_misfits
from absa_tui.analysis.reading import read
from absa_tui.analysis.result import Analysis, Scored
from absa_tui.analysis.saved import SavedData
from absa_tui.analysis.selection import is_told, selected_rows
from absa_tui.analysis.settings import Selection, Settings
from absa_tui.base.arrays import Indices
from absa_tui.base.errors import UserError
from absa_tui.pack import Pack
from absa_tui.reviews import Reviews, Source
from absa_tui.scores import Scores, assemble
from absa_tui.scoring.batching import score_all
from absa_tui.scoring.cache import ScoreCache
from absa_tui.scoring.scorer import Scorer
from absa_tui.scoring.sides import Sides

_LOOSE_REVIEWS, _MOST_JOINS = 100_000, 10


@dataclass(frozen=True)
class Progress:
    reviews_done: int
    reviews: int
    sentences_per_second: float | None  # None while everything has come from the cache
    seconds_left: float | None
    so_far: Callable[[], Scored]  # costs time in proportion to what is done


def score(
    reviews: Reviews,
    pack: Pack,
    settings: Settings,
    on_progress: Callable[[Progress], None] | None = None,
    rows: Indices | None = None,
    saved: SavedData | None = None,
) -> Scored:
    """Score `rows`, or all. `on_progress` follows each batch, and may raise `CancelledError`."""
    rows = np.arange(len(reviews)) if rows is None else rows
    saved = saved or SavedData()
    misfits = {} if settings.one_pack else find_misfits(reviews, pack, rows)
    rows = rows[~np.isin(reviews.business.codes[rows], list(misfits))]
    parts = _Parts(len(reviews), len(pack.attributes))
    worker = _Worker(reviews, pack)

    def so_far() -> Scored:
        return Scored(
            reviews,
            pack,
            parts.joined(),
            saved.corrections,
            saved.watch,
            misfits,
            settings.reading,
            saved.topics,
        )

    cache = ScoreCache(pack.fingerprint) if settings.use_cache else None
    done, characters_left = 0, int(reviews.lengths[rows].sum())
    for batch, scores in score_all(worker, reviews, rows, cache, settings.threads):
        parts.add(batch, scores)
        done += len(batch)
        characters_left -= int(reviews.lengths[batch].sum())
        if on_progress:
            on_progress(Progress(done, len(rows), *worker.pace(characters_left), so_far))
    return so_far()


def run(
    source: Source,
    settings: Settings,
    on_progress: Callable[[Progress], None] | None = None,
    saved: SavedData | None = None,
) -> Analysis:
    """The whole pipeline. Only the selected reviews are scored."""
    reviews = read(source, settings)
    rows = selected_rows(settings.selection, reviews)
    if (group_by := settings.selection.group_by) and not is_told(group_by, reviews):
        reviews.column(group_by)  # a wrong name fails now, not after scoring
    _refuse_no_match(rows, settings.selection)
    pack = choose_pack(reviews, settings, rows)
    scored = score(reviews, pack, settings, on_progress, rows, saved)
    analysis = Analysis(scored, settings.selection, settings.seed, settings.recent)
    _refuse_no_match(analysis.rows, settings.selection)  # languages are known only now
    return analysis


def _refuse_no_match(rows: Indices, selection: Selection) -> None:
    if not len(rows):
        raise UserError(f"No review matches the filter: {selection.describe()}.")


class _Parts:
    """Batches of scores, joined now and then: the memory of small arrays is never given back."""

    def __init__(self, reviews: int, attributes: int) -> None:
        self._shape = reviews, attributes
        self._parts: list[tuple[Indices, Scores]] = []
        self._loose = 0  # reviews added since the last join

    def add(self, rows: Indices, scores: Scores) -> None:
        self._parts.append((rows, scores))
        self._loose += len(rows)
        if self._loose > max(_LOOSE_REVIEWS, self._shape[0] // _MOST_JOINS):
            self._parts, self._loose = [(np.arange(self._shape[0]), self.joined())], 0

    def joined(self) -> Scores:
        return assemble(list(self._parts), *self._shape)


class _Worker:
    """Scores batches from any thread. The models load only if the cache lacks something."""

    def __init__(self, reviews: Reviews, pack: Pack) -> None:
        self._reviews, self._pack = reviews, pack
        self._lock = threading.Lock()
        self._scorer: Scorer | None = None
        self._started, self._sentences, self._characters = 0.0, 0, 0

    def __call__(self, rows: Indices) -> Scores:
        texts = self._reviews.texts(rows)
        with self._lock:
            if self._scorer is None:
                self._scorer, self._started = Scorer(self._pack), time.perf_counter()
        scores = self._scorer.score_reviews(texts, Sides.of(self._reviews, rows))
        with self._lock:
            self._sentences += len(scores.sentences)
            self._characters += sum(map(len, texts))
        return scores

    def pace(self, characters_left: int) -> tuple[float | None, float | None]:
        """Sentences a second, and seconds left."""
        if not self._characters:
            return None, None
        elapsed = time.perf_counter() - self._started
        return self._sentences / elapsed, characters_left * elapsed / self._characters
