"""Seeded random keys, clicks and resizes on the demo, with toasts on and scoring under way.

RANDOM_KEYS and RANDOM_SEED make a long run of it; see docs/architecture.md.
"""

import faulthandler
import os
import random
import sys
import time
from pathlib import Path

import pytest
from textual import events

import absa_tui.analysis.reading
from absa_tui.analysis import Progress, score
from absa_tui.demo import DEMO_REVIEWS
from absa_tui.ui.app import AbsaApp
from absa_tui.ui.piloting import send, settle

KEYS = int(os.environ.get("RANDOM_KEYS", "400"))
SEED = int(os.environ.get("RANDOM_SEED", "0"))
FROZEN = 120  # seconds without an answer, after which the stacks are printed and the run ends

MOVES = ["up", "down", "left", "right", "home", "end", "pageup", "pagedown", "tab", "backspace"]
SYMBOLS = ["slash", "equals_sign", "question_mark", "left_square_bracket", "right_square_bracket"]
POOL = [
    *"0123456789" * 2,
    *"abcdefghijklmnopqrstuvwxyz",
    *MOVES * 2,
    *SYMBOLS,
    *["space", "ctrl+p"],
    *["enter"] * 12,
    *["escape"] * 12,
]


@pytest.fixture
def confined(monkeypatch, tmp_path):
    """Whatever is typed, the app reads only the demo, writes only here, and stays open."""
    read = absa_tui.analysis.reading.read
    monkeypatch.setattr(absa_tui.analysis.reading, "read", lambda _, how: read([DEMO_REVIEWS], how))
    monkeypatch.setattr("absa_tui.ui.screens.start._entries", lambda _: [])
    monkeypatch.setattr(
        "absa_tui.ui.dialogs.dialog.path_of", lambda typed: tmp_path / f"_{Path(typed).name}"
    )
    monkeypatch.setattr(AbsaApp, "exit", lambda *_: None)


@pytest.fixture
def slow_scoring(monkeypatch, part_of):
    def slowly(reviews, pack, settings, on_progress, saved):
        whole = score(reviews, pack, settings, saved=saved)
        for done in range(0, len(reviews), len(reviews) // 8):
            part = part_of(whole, done)
            on_progress(Progress(done, len(reviews), 100, 1, lambda part=part: part))
            time.sleep(0.4)
        return whole

    monkeypatch.setattr("absa_tui.ui.session.score", slowly)


def click(app, chance):
    x, y = chance.randrange(app.size.width), chance.randrange(app.size.height)
    for kind in events.MouseDown, events.MouseUp:
        app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))


@pytest.mark.usefixtures("confined", "slow_scoring")
async def test_random_keys_neither_crash_nor_freeze(using, faults):
    chance, pressed, seen, started = random.Random(SEED), 0, set(), time.process_time()
    try:
        async with using(DEMO_REVIEWS, despite="scoring", notifications=True) as user:
            app = user.app
            while pressed < KEYS and not faults:
                faulthandler.dump_traceback_later(FROZEN, exit=True, file=sys.__stderr__)
                burst = chance.choices(POOL, k=chance.choice([1, 3, 12]))
                for key in burst:
                    send(app, key)
                if chance.random() < 0.2:
                    app.notify("A toast", timeout=chance.uniform(0.001, 0.3))
                await settle(user.pilot, despite="scoring")
                if chance.random() < 0.2:
                    click(app, chance)
                if chance.random() < 0.15:
                    tiny = chance.randint(1, 79), chance.randint(1, 23)
                    large = chance.randint(80, 160), chance.randint(24, 50)
                    await user.resize(*chance.choice([tiny, large, (80, 24)]))
                assert app.is_running
                seen.add(type(getattr(app.screen, "view", app.screen)).__name__)
                if (pressed + len(burst)) // 1000 > pressed // 1000:
                    print(f"{pressed + len(burst):,} keys", flush=True)
                pressed += len(burst)
    finally:
        faulthandler.cancel_dump_traceback_later()
        cost = 1000 * (time.process_time() - started) / max(pressed, 1)
        print(f"{pressed:,} keys, {cost:.0f} ms of processor each, on {', '.join(sorted(seen))}")
    assert not faults
