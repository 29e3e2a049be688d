"""The binary in a pseudo-terminal: every screen, every export, and being stopped."""

import os
import re
import signal
from pathlib import Path

import pytest

from absa_tui import analyse
from absa_tui.analysis import Settings, run
from absa_tui.answers.catalogue import TABLES
from absa_tui.demo import DEMO_REVIEWS
from absa_tui.export import write, write_per_site
from absa_tui.ui.views.tabs import TABS

pytest.importorskip("scripts.bench.terminal", reason="needs POSIX terminals and pyte")
from scripts.bench.terminal import BRIEF, CTRL_P, ENTER, ESCAPE, Terminal

# What each tab shows only once its answer is worked out.
ANSWERS = {
    "Brief": BRIEF,
    "Ranking": r"\d\.\d.*%",
    "Problems": "reviews complain",
    "Dishes": "praised by|criticised by",
    "Incidents": r"\d+ open|reads no incidents",
    "Trend": "The band is the likely range",
    "Changes": "before  after|No change stands out",
    "Quotes": r"\d+ sentences",
    "Data": "Columns of reviews.csv",
}
# The tab, the keys that open a dialog or a page there, and what it shows.
DIALOGS = [
    ("1", "?", "Here: Brief"),
    ("1", "d", "What counts as lately"),
    ("1", " ", "Your own sites"),
    ("1", "f", "Every tab and every export follows the filter"),
    ("1", "f" + ENTER, "Such as 2025"),
    ("1", "g", "Group by"),
    ("1", "=", "stands out by chance"),
    ("1", "pThe pizza was delicious.", r"Reads as \d\.\d"),
    ("1", CTRL_P + "urgent", "Is anything urgent"),
    ("2", ENTER, "(?s)How is this one doing.*Standing"),
    ("3", ENTER, "(?s)Who does best on this.*┤"),
    ("3", "i", "95% interval"),
    ("5", "w", "Words or phrases"),
    ("8", "b", "Type to narrow the list"),
    ("8", ENTER, "The whole review"),
    ("8", "e", "Correct this sentence"),
    ("9", ENTER, "Columns of reviews.csv +─"),
    ("9", "s", "Remembered for every file"),
]


def show_tab(terminal, key):
    tab = TABS[int(key) - 1]
    terminal.type(key).wait_for(re.escape(tab.QUESTION))
    return terminal.wait_for(ANSWERS[tab.NAME])


def test_every_screen_from_the_picker_on(binary, home):
    with Terminal(binary, env={"ABSA_TUI_HOME": str(home)}) as terminal:
        terminal.wait_for("invented restaurants")
        terminal.type(ENTER).wait_for(BRIEF)
        show_tab(terminal, "2")
        for row in analyse(DEMO_REVIEWS, cache=False).ratings:
            if row["attribute"] == "food":
                terminal.wait_for(f"{row['business'][:10]}.* {row['corrected']:.1f}")

        for number in range(len(TABS), 0, -1):
            assert "a fault in absa-tui" not in show_tab(terminal, str(number))
        for tab, keys, shown in DIALOGS:
            show_tab(terminal, tab)
            assert not re.search(shown, terminal.text)
            assert "a fault in absa-tui" not in terminal.type(keys).wait_for(shown)
            terminal.type(ESCAPE).wait_until_gone(shown)

        show_tab(terminal, "8")
        terminal.type("e").wait_for("Correct this sentence")
        terminal.type("0" + ENTER).wait_for("1 correction applied")
        terminal.type("u").wait_until_gone("correction applied")
        terminal.type("tm").wait_for("The reviews are scored again")
        terminal.type("hotel" + ENTER).wait_for("hotel model")
        terminal.wait_for(BRIEF)
        assert terminal.type("q").wait_for_exit() == 0


def test_every_export_is_the_packages(binary, contents):
    exports = [
        ("Report", "report.html"),
        ("Workbook", "book.xlsx"),
        ("Report per site", "sites-html"),
        ("Workbook per site", "sites-xlsx"),
        *((table, f"{table}.csv") for table in TABLES),
        ("reviews", "reviews.json"),
        ("sentences", "sentences.jsonl"),
    ]
    analysis = run([DEMO_REVIEWS], Settings(use_cache=False))
    Path("package").mkdir()
    with Terminal(binary, "--demo") as terminal:
        terminal.wait_for(BRIEF)
        for choice, name in exports:
            expected = Path("package", name)
            if "per site" in choice:
                files = write_per_site(analysis, expected, name.removeprefix("sites-"))
                last = Path(name, files[-1].name)
            else:
                write(analysis, expected, choice if choice in TABLES else "ratings")
                last = Path(name)
            terminal.type("x").wait_for("Follows the filter")
            terminal.type(choice + ENTER).wait_for("Save as")
            terminal.type(name + ENTER).wait_until(last.exists, name)
            assert contents(name) == contents(expected), name


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_being_stopped_leaves_nothing_unpacked(one_file, folder, name):
    with Terminal(one_file, "--demo", env=os.environ | {"TMPDIR": str(folder)}) as terminal:
        terminal.wait_for(BRIEF)
        assert list(folder.glob("_MEI*"))
        terminal.process.send_signal(signal.Signals[name])
        terminal.wait_for_exit()
    assert not list(folder.glob("_MEI*"))
