"""The state of one set of open reviews, and the jobs that change it."""

import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from textual.screen import Screen
from textual.signal import Signal

from absa_tui.analysis import (
    Analysis,
    Correction,
    CorrectionStore,
    Progress,
    SavedData,
    Scored,
    Swap,
    score,
)
from absa_tui.analysis.own_topics import OwnTopic, load_topics, remove_topic, save_topics
from absa_tui.analysis.settings import Recent, Selection, Settings
from absa_tui.answers.profile import Overview
from absa_tui.base.errors import CancelledError
from absa_tui.pack import Pack, Scheme
from absa_tui.reviews import Reviews
from absa_tui.reviews.saved.sites import set_own
from absa_tui.ui.in_hand import InHand
from absa_tui.ui.jobs import Jobs, explain

_PROGRESS_PAUSE = 0.25  # seconds
_RATING_PAUSE = 1.5  # between ratings while scoring runs, and at least
_RATING_SHARE = 0.15  # of the time goes to them, at most


class Session:
    def __init__(
        self,
        screen: Screen[None],
        paths: Sequence[Path],
        settings: Settings,
        reviews: Reviews,
        pack: Pack,
        own_marks: Mapping[str, bool],
        on_new_topics: Callable[[int | None], None],
    ) -> None:
        """`on_new_topics` gets the index of the own topic just saved, if there is one."""
        self.paths, self.settings, self.reviews, self.pack = paths, settings, reviews, pack
        self.overview: Overview | None = None
        self.in_hand = InHand()
        self.own_marks = own_marks  # made since the reviews were read
        self.stored_changes = 0  # counts those that alter answers but no rating
        self.scoring = self.rating = self.complete = False
        self.progress: Progress | None = None
        self.failure = ""
        self.changed = Signal[None](screen, "the ratings or the group in hand")
        self.progressed = Signal[None](screen, "the state of the jobs")
        self._screen, self._jobs = screen, Jobs(screen)
        self._stop = threading.Event()
        self._source: Callable[[], Scored] | None = None
        self._corrections: Sequence[Correction] | None = None  # once they differ from the source's
        self._topics: Sequence[OwnTopic] | None = None  # likewise
        self._saved_topic: OwnTopic | None = None
        self._on_new_topics = on_new_topics
        self._undo: list[Swap] = []
        self._next_rating = 0.0

    @property
    def scheme(self) -> Scheme:
        return self.overview.analysis.scheme if self.overview else self.pack.scheme

    @property
    def group(self) -> int:
        """The one in hand; until one is, the weakest own site or else the best of all."""
        assert self.overview
        analysis, order = self.overview.analysis, self.overview.order
        if self.in_hand.business in analysis.labels:
            return analysis.labels.index(self.in_hand.business)
        own = order[analysis.own[order]]
        return int(own[-1] if len(own) else order[0])

    @property
    def scope(self) -> int | None:
        return None if self.in_hand.everyone else self.group

    def look_at(self, business: str | None) -> None:
        """None for all of them together."""
        self.in_hand = self.in_hand.at(business)
        self.changed.publish(None)

    def score(self) -> None:
        stop = self._stop = threading.Event()
        reported = 0.0

        def on_progress(progress: Progress) -> None:
            nonlocal reported
            if stop.is_set() or time.monotonic() > reported + _PROGRESS_PAUSE:
                reported = time.monotonic()
                self._screen.call_later(self._note, progress, stop)
            if stop.is_set() and progress.reviews_done < progress.reviews:
                raise CancelledError

        self.scoring, self.failure, self.progress = True, "", None
        self._jobs.start(
            "scoring",
            lambda: score(
                self.reviews, self.pack, self.settings, on_progress, saved=SavedData.load()
            ),
            self._scored,
            self._stopped,
        )
        self.progressed.publish(None)

    def stop(self) -> None:
        """What has been scored is kept."""
        self._stop.set()
        self.scoring = False

    def _note(self, progress: Progress, stop: threading.Event) -> None:
        if stop is not self._stop or self.complete:
            return
        self.progress, self._source = progress, progress.so_far
        due = not self.rating and time.monotonic() >= self._next_rating
        if not self.scoring or (due and progress.reviews_done < progress.reviews):
            self._rate()
        self.progressed.publish(None)

    def _scored(self, scored: Scored) -> None:
        self.scoring, self.complete, self.progress = False, True, None
        self._source = lambda: scored
        self._rate()

    def _stopped(self, error: Exception) -> None:
        self.scoring = False
        if not isinstance(error, CancelledError):
            self._fail(error)
        self._rate()

    def _fail(self, error: Exception) -> None:
        self.failure = explain(error)
        if self.overview:
            self._jobs.report(error)
        self.changed.publish(None)

    def select(self, selection: Selection) -> None:
        self.settings = replace(self.settings, selection=selection)
        self._rate()

    def set_recent(self, recent: Recent) -> None:
        self.settings = replace(self.settings, recent=recent)
        self._rate()

    @property
    def can_mark_own(self) -> bool:
        """Only businesses are marked, and a lone one has no rivals."""
        return len(self.reviews.business.labels) > 1 and not self.settings.selection.group_by

    def toggle_own(self, group: int) -> None:
        assert self.overview
        analysis = self.overview.analysis
        name = analysis.labels[group]
        self.mark_own({name: not self.own_marks.get(name, analysis.own[group])})

    def mark_own(self, marks: Mapping[str, bool]) -> None:
        self.own_marks = {**self.own_marks, **marks}
        self._jobs.start("marking", lambda: set_own(marks), writes=True)
        self._rate()

    def swap_topic(self, old: OwnTopic, new: OwnTopic | None) -> None:
        """None deletes it."""

        def work() -> Sequence[OwnTopic]:
            if new:
                save_topics([new])
            else:
                remove_topic(old)
            return load_topics()

        def done(topics: Sequence[OwnTopic]) -> None:
            self._topics, self._saved_topic = topics, new
            self._rate()

        self._jobs.start("topics", work, done, writes=True)

    def note_answer(self, seconds: float) -> None:
        """While scoring runs, the answers drawn from each rating count towards its cost."""
        self._next_rating = max(self._next_rating, time.monotonic() + seconds / _RATING_SHARE)

    def note_stored_change(self) -> None:
        self.stored_changes += 1
        self.changed.publish(None)

    def _rate(self) -> None:
        source, corrections, settings = self._source, self._corrections, self.settings
        own_marks, topics, started = self.own_marks, self._topics, time.monotonic()

        def work() -> Overview:
            assert source
            scored = source()
            if corrections is not None and corrections is not scored.corrections:
                scored = replace(scored, corrections=corrections)
            if topics is not None and topics != scored.topics:
                scored = replace(scored, topics=topics)
            return Overview.of(
                Analysis(scored, settings.selection, settings.seed, settings.recent, own_marks)
            )

        def done(overview: Overview) -> None:
            now = time.monotonic()
            self._next_rating = now + max(_RATING_PAUSE, (now - started) / _RATING_SHARE)
            before, self.overview, self.rating = self.overview, overview, False
            if before and before.analysis.scored.topics != overview.analysis.scored.topics:
                numbers, saved = overview.analysis.scored.topic_numbers, self._saved_topic
                self._on_new_topics(numbers.get(saved) if saved else None)
            if self._source is source:
                self._source = lambda: overview.analysis.scored
            self.changed.publish(None)

        def failed(error: Exception) -> None:
            self.rating = False
            before = self.overview.analysis.selection if self.overview else Selection()
            if before == settings.selection:
                self._fail(error)
            else:
                self._screen.notify(f"Filter not applied. {explain(error)}", severity="error")
                self.select(before)

        if source:
            self.rating = True
            self._jobs.start("rating", work, done, failed)
        self.progressed.publish(None)

    def correct(self, make: Callable[[], Swap]) -> None:
        def stored(swap: Swap) -> None:
            self._undo.append(swap.undone)
            self._screen.notify("Correction saved. Press u to undo it.", timeout=3)

        self._store(make, stored)

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    def undo(self) -> None:
        swap = self._undo.pop()
        self._store(lambda: swap, lambda _: self._screen.notify("Correction undone.", timeout=3))

    def _store(self, make: Callable[[], Swap], stored: Callable[[Swap], None]) -> None:
        def work() -> tuple[Swap, list[Correction]]:
            store, swap = CorrectionStore(), make()
            store.swap(swap)
            return swap, store.load()

        def done(result: tuple[Swap, list[Correction]]) -> None:
            swap, self._corrections = result
            stored(swap)
            self._rate()

        self._jobs.start("correcting", work, done, writes=True)
