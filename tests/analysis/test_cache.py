import errno
import os

import numpy as np
import pytest

from absa_tui.analysis import Settings, run
from absa_tui.base.errors import CancelledError
from absa_tui.demo import DEMO_REVIEWS
from absa_tui.scoring import batching, cache
from absa_tui.scoring.scorer import Scorer

ROWS = [
    {"business": "A", "text": f"Dish number {n} was great. Service was slow."} for n in range(9)
]


@pytest.fixture
def scored_texts(monkeypatch):
    """Every text that reaches the models."""
    seen, original = [], Scorer.score_reviews
    monkeypatch.setattr(
        Scorer,
        "score_reviews",
        lambda self, texts, sides: (seen.extend(texts), original(self, texts, sides))[1],
    )
    return seen


def same(first, second):
    return first.scores == second.scores


def cached_files(home):
    return list((home / "cache").rglob("*.npz"))


def test_only_new_reviews_are_scored(analysed, scored_texts):
    analysed(ROWS[:6])
    scored_texts.clear()
    again = analysed(ROWS[::-1])
    assert sorted(scored_texts) == [row["text"] for row in ROWS[6:]]
    assert same(again, analysed(ROWS[::-1], use_cache=False))


def test_another_model_scores_afresh(analysed, scored_texts):
    analysed(ROWS)
    analysed(ROWS, domain="hotel")
    assert len(scored_texts) == 2 * len(ROWS)


def test_no_cache_writes_nothing(analysed, home):
    analysed(ROWS, use_cache=False)
    assert not cached_files(home)


@pytest.mark.parametrize("damage", ["empty", "cut", "flipped"])
def test_a_damaged_cache_is_rebuilt(analysed, home, scored_texts, damage):
    first = analysed(ROWS)
    (path,) = cached_files(home)
    content = path.read_bytes()
    place = content.index(first.scores.stored()["mentions"].tobytes()) + 1
    flipped = content[:place] + bytes([content[place] ^ 1]) + content[place + 1 :]
    path.write_bytes({"empty": b"", "cut": content[:300], "flipped": flipped}[damage])
    assert same(analysed(ROWS), first)
    assert same(analysed(ROWS), first)
    assert len(scored_texts) == 2 * len(ROWS)


@pytest.mark.parametrize("fault", [OSError(errno.EMFILE, "Too many open files"), MemoryError()])
def test_a_passing_fault_does_not_cost_a_good_file(analysed, home, monkeypatch, fault):
    def fail(*_, **__):
        raise fault

    analysed(ROWS)
    (path,) = cached_files(home)
    with monkeypatch.context() as patch:
        patch.setattr(cache, "Scores", fail)
        assert analysed(ROWS).tally == {"scored": len(ROWS)}
    assert path.exists()


def test_one_text_is_scored_apart_for_each_side(analysed):
    for side, other, is_praise in ("liked", "disliked", True), ("disliked", "liked", False):
        rows = [{"hotel": "A", "score": 6, side: "Breakfast", other: ""}]
        rows.append({"hotel": "A", "score": 6, side: "The pool", other: "The lift"})
        assert (analysed(rows, domain="hotel").scores.mentions.score[0] > 3) == is_praise


def test_a_full_disk_costs_only_the_cache(analysed, home, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(np, "savez", full)
    assert analysed(ROWS).tally == {"scored": len(ROWS)}
    assert not [path for path in (home / "cache").rglob("*") if path.is_file()]


def test_a_cancelled_run_resumes(monkeypatch, scored_texts):
    monkeypatch.setattr(batching, "_SMALLEST_BATCH", 2000)
    monkeypatch.setattr(batching, "BATCH_CHARACTERS", 2000)

    def cancel(progress):
        assert 0 < (progress.so_far().scores.reviews.language != b"").sum() < progress.reviews
        raise CancelledError

    with pytest.raises(CancelledError):
        run([DEMO_REVIEWS], Settings(threads=1), cancel)
    resumed = run([DEMO_REVIEWS], Settings())
    assert len(scored_texts) == len(resumed.reviews)
    assert same(resumed, run([DEMO_REVIEWS], Settings(use_cache=False)))


@pytest.mark.skipif(os.name == "nt", reason="Windows has no mode bits")
def test_the_cache_is_private_and_holds_no_text(analysed, home):
    analysed(ROWS)
    assert all(path.stat().st_mode & 0o077 == 0 for path in (home / "cache").rglob("*"))
    assert b"Service" not in cached_files(home)[0].read_bytes()


def test_the_least_recently_used_goes_first_and_clearing_frees_all(analysed, home, monkeypatch):
    analysed(ROWS[:3])
    (old,) = cached_files(home)
    os.utime(old, (0, 0))
    monkeypatch.setattr(cache, "SIZE_CAP", old.stat().st_size * 1.5)
    analysed(ROWS[3:6])
    (new,) = cached_files(home)
    assert new != old
    assert new.stat().st_size == cache.clear_cache()
    assert not cached_files(home)
