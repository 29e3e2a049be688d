import csv
import errno
import json
import ntpath
import os
import re
import sys
import types
from datetime import date
from pathlib import Path

import pytest

from absa_tui import __version__, analyse
from absa_tui.answers.catalogue import TABLES
from absa_tui.command import headless
from absa_tui.command.cli import main
from absa_tui.reviews import ROLES


@pytest.mark.parametrize(
    ("text", "options", "reason"),
    [
        ("Het eten was koud en we komen niet terug.", [], "Nothing could be scored"),
        ("La sopa estaba muy fría.", ["--where", "language=de"], "No review matches the filter"),
    ],
)
def test_a_run_that_scores_nothing_says_why(absa, tmp_path, text, options, reason):
    (path := tmp_path / "one.csv").write_text(f"text\n{text}\n", "utf-8")
    done = absa(path, *options, "--out", "-")
    assert (done.status, done.out) == (2, "")
    assert reason in done.err


def test_ratings_go_to_stdout_and_messages_to_stderr(absa):
    done = absa("data", "--out", "-")
    assert {row["business"] for row in done.rows} == {"Alder", "Birch", "Crème"}
    assert len(done.rows) == 15
    assert done.err.splitlines()[0].startswith("Domain: restaurant (told from the text")
    assert done.err.splitlines()[1:] == [
        "Read reviews.csv: text from 'text', stars from 'stars', business from 'business',"
        " date from 'date'",
        "6 rows: 6 scored",
    ]


@pytest.mark.parametrize(
    ("options", "days"),
    [
        ("--until 2024-03", ["01-05", "03-31", "02-10"]),
        ("--since 2024-Q2 --until 2024 --where city=york", ["05-20", "12-31"]),
        ("--where business=Birch --where business=Crème --where stars=5", ["12-31"]),
        ("--since 01/04/2024 --until 01/04/2024 --date-order dmy", ["04-01"]),
    ],
)
def test_filters(absa, options, days):
    rows = absa("data", "--table", "reviews", "--out", "-", *options.split()).rows
    assert [row["date"][5:] for row in rows] == days


def test_dates_in_options_count_back_from_as_of(absa):
    options = "--as-of", "2024-04-05", "--table", "reviews", "--out", "-"
    rows = absa("data", "--since", "7 days ago", "--until", "2 days ago", *options).rows
    assert [row["date"] for row in rows] == ["2024-03-31", "2024-04-01"]
    periods = "3 months ago..1 month ago", "10 days ago..1 day ago"
    rows = absa("data", "--as-of", "2024-04-05", "--compare", *periods, "--out", "-").rows
    assert (rows[0]["first_reviews"], rows[0]["second_reviews"]) == ("1", "2")


def test_on_windows_paths_are_expanded_and_values_are_not(reviews, monkeypatch, capsys):
    reviews.write_text("business,price,text\nAlder,$,Good soup.\nBirch,$$,Good bread.\n")
    monkeypatch.setattr("typer.core.os", types.SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr("os.path.expandvars", ntpath.expandvars)
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(reviews.parent))
    monkeypatch.setattr("sys.argv", ["absa-tui", "~/*.csv", "--where", "price=$$", "--out", "-"])
    with pytest.raises(SystemExit):
        main()
    rows = csv.DictReader(capsys.readouterr().out.splitlines())
    assert {row["business"] for row in rows} == {"Birch"}


def test_a_closed_pipe_ends_quietly_as_windows_reports_it(absa, monkeypatch):
    def closed(*_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(headless, "write_csv", closed)
    monkeypatch.setattr(headless, "_discard_stdout", lambda: None)
    assert absa("data", "--out", "-").status == 0


def test_reading_options_reach_the_reader(absa):
    Path("odd.csv").write_text("place,when,marks,said\nAlder,2 days ago,4,The soup was good.\n")
    columns = ["business=place", "date=when", "stars=marks", "text=said"]
    options = ["--as-of", "2024-03-10", "--stars-scale", "10", "--table", "reviews", "--out", "-"]
    (row,) = absa("odd.csv", *(f"--column={column}" for column in columns), *options).rows
    assert (row["business"], row["date"], row["stars"]) == ("Alder", "2024-03-08", "2.0")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("data", "--out"),
        ("data --table reviews", "--out"),
        ("--out a.csv", "Name the files"),
        ("absent.csv --out a.csv", "absent.csv"),
        ("data --demo --out a.csv", "not both"),
        ("data --out a.pdf", ".xlsx"),
        ("data --out absent/a.csv", "no folder"),
        ("data/reviews.csv --out data/../data/reviews.csv", "one of the inputs"),
        ("data --out a.csv --table best", "ratings, reviews"),
        ("data --out a.csv --domain garage", "hotel or restaurant"),
        ("data --out a.csv --model data", "not a model pack"),
        ("data --out a.csv --column text", "ROLE=NAME"),
        ("data --out a.csv --where city", "COLUMN=VALUE"),
        ("data --out a.csv --since soon", "not a date"),
        ("data --out a.csv --since 2024-02-30", "not a date"),
        ("data --out a.csv --since 2025 --until 2024", "after the last"),
        ("data --out a.csv --seed x", "--seed"),
        ("data --out a.csv --threads 0", "threads"),
        ("data --out a.csv --date-order ymd", "dmy"),
        ("data --out a.csv --stars-scale 0", "scale"),
        ("data --out a.csv --colour", "--colour"),
        ("data --out a.html --compare Alder Birch", "--compare"),
        ("data --out a.csv --table comparison", "--compare"),
        ("data --out a.csv --format xlsx", "--per-site"),
        ("data --per-site sites --format pdf", "pdf"),
        ("data --per-site data/reviews.csv", "folder"),
    ],
)
def test_a_slip_gets_one_line_before_any_work(absa, monkeypatch, options, cause):
    monkeypatch.setattr(headless, "run", lambda *_: pytest.fail("it started work"))
    done = absa(*options.split())
    assert (done.status, done.out, len(done.err.splitlines())) == (2, "", 1)
    assert cause in done.err
    assert [path.name for path in Path().iterdir()] == ["data"]


def test_an_input_in_a_folder_is_kept_and_an_earlier_output_replaced(absa, reviews):
    before = reviews.read_bytes()
    assert absa("data", "--out", reviews).status == 2
    assert reviews.read_bytes() == before
    for _ in range(2):
        assert absa("data", "--table", "reviews", "--out", "data/out.json").status == 0
        assert len(json.loads(Path("data/out.json").read_text())) == 6


@pytest.mark.skipif(sys.platform == "win32", reason="names cannot hold control characters")
def test_a_bad_file_is_reported_harmlessly_and_is_an_error_when_alone(absa, reviews):
    Path("data/bad\x1b[2J.parquet").write_bytes(b"PAR1 cut short")
    done = absa("data", "--out", "-")
    assert len(done.rows) == 15
    assert "bad [2J.parquet" in done.err
    reviews.unlink()
    done = absa("data", "--out", "-")
    assert (done.status, done.out) == (2, "")
    assert "bad [2J.parquet" in done.err


def test_the_cache_is_optional_and_can_be_cleared(absa, home):
    uncached = absa("data", "--out", "-", "--no-cache").rows
    assert not list(home.rglob("*.npz"))
    assert absa("data", "--out", "-").rows == absa("data", "--out", "-").rows == uncached
    assert list(home.rglob("*.npz"))
    assert absa("--clear-cache").status == 0
    assert not list(home.rglob("*.npz"))


def test_a_sites_table_is_remembered(absa):
    Path("sites.csv").write_text("name,site\nAlder,Woods\nBirch,Woods\n")
    assert absa("--sites", "sites.csv").status == 0
    assert absa("data", "--per-site", "reports", "--format", "xlsx").status == 0
    assert {path.name for path in Path("reports").iterdir()} == {"Woods.xlsx", "Crème.xlsx"}


def test_a_terminal_gets_the_screens_with_the_settings(absa, monkeypatch):
    launched = []
    screens = types.SimpleNamespace(launch=lambda *given: launched.append(given))
    monkeypatch.setitem(sys.modules, "absa_tui.ui.app", screens)
    for stream in (sys.stdin, sys.stdout):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    assert absa("data", "--since", "2024-02", "--seed", "7").status == absa().status == 0
    (paths, settings), (no_paths, _) = launched
    assert (paths, no_paths) == ([Path("data")], [])
    assert (settings.selection.since, settings.seed) == (date(2024, 2, 1), 7)


def test_version_and_help(absa):
    assert absa("--version").out == f"absa-tui {__version__}\n"
    words = re.findall(r"[\w-]+", re.sub(r"(?<=\w)-\s+", "-", absa("--help").out))
    assert {*TABLES, *ROLES} <= set(words)


def test_the_manual_names_every_table_and_field(reviews):
    manual = (Path(__file__).parents[2] / "docs" / "command-line.md").read_text("utf-8")
    result = analyse(reviews)
    fields = {field for make in TABLES.values() for field in make(result._analysis).columns}
    fields |= result.compare("Alder", "Birch")[0].keys()
    assert [name for name in [*TABLES, *fields] if f"`{name}`" not in manual] == []
