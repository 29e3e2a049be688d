"""Starting, scoring, failing and leaving."""

import re
import subprocess
import sys
import threading

import pytest

from absa_tui.analysis import NoPackFitsError, Progress, score
from absa_tui.base.errors import UserError
from absa_tui.base.faults import LOG_NAME
from absa_tui.demo import DEMO_NOTICE, DEMO_REVIEWS
from absa_tui.pack import load_pack
from absa_tui.ui.piloting import settle
from absa_tui.ui.preferences import load_preferences

# Runs `launch` with no terminal, and with a read that notes what is imported and never ends.
LAUNCH = """
import sys, threading
from functools import partialmethod
from pathlib import Path
from absa_tui.analysis.settings import Settings
from absa_tui.ui import app, piloting

def read(screen):
    heavy = {"numpy", "duckdb", "onnxruntime", "tokenizers", "absa_tui.analysis.pipeline"}
    seen = screen.app.call_from_thread(piloting.screen_text, screen.app)
    loaded = sorted(heavy & set(sys.modules))
    print(loaded, "Reading a.csv" in seen, file=sys.__stdout__, flush=True)
    piloting.send(screen.app, "q")
    threading.Event().wait()

app.OpeningScreen._read = read
app.AbsaApp.run = partialmethod(app.AbsaApp.run, headless=True)
app.launch([Path("a.csv")], Settings())
"""

CRASH = """
import sys
from functools import partialmethod
from pathlib import Path
from absa_tui.analysis.settings import Settings
from absa_tui.ui import app

def fail(*_):
    review = sys.argv[2]
    raise KeyError(review)

app.OpeningScreen._read = lambda screen: print
setattr(app.OpeningScreen, sys.argv[1], fail)
app.AbsaApp.run = partialmethod(app.AbsaApp.run, headless=True)
app.launch([Path("a.csv")], Settings())
"""


def test_the_first_frame_needs_nothing_heavy_and_quitting_waits_for_no_read():
    ran = subprocess.run([sys.executable, "-c", LAUNCH], capture_output=True, text=True, timeout=90)
    assert (ran.stdout.strip(), ran.returncode) == ("[] True", 0), ran.stderr


async def test_the_demo_the_paste_box_and_the_model_chooser_with_real_models(using):
    async with using(DEMO_REVIEWS) as user:
        assert DEMO_NOTICE in user.sees
        assert "restaurant" in user.row("absa-tui")
        assert "⌂ Burger Zeppel" in await user.press("2")
        await user.press("p")
        assert re.search(r"delicious.*\n.* [45]/5", await user.type("The pizza was delicious."))
        await user.press("escape", "m")
        await user.type("hotel")
        await user.press("enter")
        assert "hotel" in user.row("absa-tui")
        headings = set((await user.press("2")).split())
        assert headings >= set(load_pack("hotel").scheme.rated)  # none is cut at 80 columns


async def test_the_model_is_asked_for_when_no_pack_fits(using, made_up, reviews_file, monkeypatch):
    def none_fits(*_):
        raise NoPackFitsError

    monkeypatch.setattr("absa_tui.analysis.choose_pack", none_fits)
    async with using(reviews_file) as user:
        assert "do not read like" in user.sees
        assert "absa-train fit" in await user.press("escape")
        monkeypatch.setattr("absa_tui.ui.session.score", score)
        assert "hotel ▾" in await user.press("r", "enter")


async def test_ratings_fill_in_and_scoring_stops_and_goes_on(
    using, made_up, part_of, reviews_file, monkeypatch
):
    reported, go_on = threading.Event(), threading.Event()

    def slowly(reviews, pack, settings, on_progress, saved):
        whole = made_up(reviews, pack)
        progress = Progress(20, len(reviews), 1234, 75, lambda: part_of(whole, 20))
        on_progress(progress)
        reported.set()
        go_on.wait(60)
        on_progress(progress)
        return whole

    monkeypatch.setattr("absa_tui.ui.session.score", slowly)
    async with using(reviews_file, despite="scoring") as user:
        reported.wait(60)
        screen = await user.press("2")
        assert "20% · 1,234 sentences/s · 1:15 left" in screen
        assert "20 scored, 79 not yet scored" in screen
        assert "●" in user.row("Alder")
        await user.press("c")
        go_on.set()
        await settle(user.pilot)
        assert "Scoring stopped" in user.sees
        assert "20 scored" in user.sees
        user.despite = ""
        assert "99 scored" in await user.press("c")


async def test_failures_say_what_to_do_next(using, made_up, reviews_file, monkeypatch):
    def failing(*_, saved):
        raise UserError("The disk is [/] full.")

    good = reviews_file.read_bytes()
    reviews_file.write_bytes(b"")
    async with using(reviews_file) as user:
        assert "Could not open reviews.csv" in user.sees
        reviews_file.write_bytes(good)
        monkeypatch.setattr("absa_tui.ui.session.score", failing)
        assert "The disk is [/] full." in await user.press("r")
        monkeypatch.setattr("absa_tui.ui.session.score", made_up)
        monkeypatch.setattr("absa_tui.ui.views.problems.FindingList", lambda *_: 1 / 0)
        assert "Birch" in await user.press("c")
        assert "(ZeroDivisionError)" in await user.press("3")
        assert "Alder" in await user.press("2")


async def test_the_picker_browses_and_remembers_files_and_theme(using, made_up, reviews_file):
    folder = reviews_file.with_name("week [b]")
    folder.mkdir()
    moved = reviews_file.rename(folder / "monday.csv")
    async with using() as user:
        assert "Demo" in user.sees
        await user.type("week")
        assert "monday.csv" in await user.press("enter")
        assert "Birch" in await user.press("end", "down", "down", "enter")
        await user.press("t")
    assert load_preferences().recent == [[str(moved.resolve())]]
    async with using() as user:
        assert not user.app.current_theme.dark
        assert "monday.csv" in user.row("Recent")
        assert "Birch" in await user.press("enter")


async def test_an_unwritable_home_breaks_nothing(using, made_up, reviews_file, monkeypatch):
    monkeypatch.setenv("ABSA_TUI_HOME", str(reviews_file))
    async with using(reviews_file) as user:
        await user.press("t", "8", "e", "1", "enter")
        assert "Cannot use your corrections" in user.told
        assert "Alder" in await user.press("2")


@pytest.mark.parametrize("failing", ["_state", "_go_on"])  # in drawing; once a job is done
def test_an_unexpected_error_leaves_a_line_and_a_log_without_the_reviews(failing, home):
    ran = subprocess.run(
        [sys.executable, "-c", CRASH, failing, "My soup was cold"],
        capture_output=True,
        text=True,
        timeout=90,
    )
    log = home / "cache" / LOG_NAME
    (said,) = ran.stderr.splitlines()
    assert ran.returncode == 1
    assert "KeyError" in said
    assert said.endswith(str(log))
    assert "in fail" in log.read_text()
    assert "soup" not in said + ran.stdout + log.read_text()
