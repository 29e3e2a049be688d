"""The binary with no screen. These also run on macOS and Windows."""

import csv
import gzip
import os
import re
import shutil
import tempfile
from pathlib import Path

import duckdb
import pytest
from xlsxwriter import Workbook

from absa_tui import __version__

NOBODY = 65534
CAFE = "The café was lovely and the room was spotless."
STAFF = "The staff at the desk were rude to us."
BED = "The bed was hard and the street was noisy."
WALK = "The hotel is a short walk from the station."
FRENCH = "La chambre était très propre et le personnel vraiment accueillant."


def test_it_is_small_and_has_its_notices_beside_it(one_file):
    assert one_file.stat().st_size <= 125_000_000
    notices = one_file.with_name("THIRD-PARTY-NOTICES.txt").read_text("utf-8")
    listed = set(re.findall(r"^- (\S+)", notices.partition("===")[0].lower(), re.MULTILINE))
    assert listed >= {"python", "duckdb", "nltk", "numpy", "onnxruntime", "textual", "tokenizers"}
    assert not listed & {"torch", "scipy", "pandas", "huggingface_hub", "libreadline8"}


def test_help_version_and_mistakes(run):
    assert b"--demo" in run("--help").stdout
    assert run("--version").stdout.split() == [b"absa-tui", __version__.encode()]
    failed = run("--demo", "--seed", "many")
    assert (failed.returncode, len(failed.stderr.splitlines())) == (2, 1)


def write_stays(folder):
    """One review in each kind of file that a library of its own reads."""
    folder.mkdir()
    (folder / "western.csv").write_text(f"stars,date,text\n5,3 March 2025,{CAFE}\n", "cp1252")
    (folder / "wide.tsv").write_text(f"stars\ttext\n1\t{STAFF}\n", "utf-16")
    (folder / "zipped.jsonl.gz").write_bytes(gzip.compress(f'{{"text": "{FRENCH}"}}'.encode()))
    with Workbook(folder / "book.xlsx") as workbook:
        workbook.add_worksheet().write_column(0, 0, ["text", BED])
    row = "SELECT 4.0 AS stars, TIMESTAMPTZ '2025-03-04 10:00+01' AS date, $text AS text"
    duckdb.execute(f"COPY ({row}) TO $path", {"text": WALK, "path": str(folder / "a.parquet")})


def test_every_input_format_and_the_hotel_pack_give_the_packages_files(run, package, contents):
    write_stays(Path("séjours"))
    arguments = "séjours", "--domain", "hotel"
    done = run(*arguments, "--out", "binary.xlsx", "--per-site", "binary")
    assert done.returncode == 0, done.stderr
    package(*arguments, "--out", "package.xlsx", "--per-site", "package")
    assert contents("binary.xlsx") == contents("package.xlsx")
    assert contents("binary") == contents("package") != {}
    header, *rows = contents("binary.xlsx")["reviews"]
    languages = {row[header.index("text")]: row[header.index("language")] for row in rows}
    assert languages == {CAFE: "en", STAFF: "en", BED: "en", WALK: "en", FRENCH: "fr"}


@pytest.fixture
def priced():
    path = Path("東京.csv")
    path.write_text(f"business,price,text\nŁódź,$$,{CAFE}\nBrine,$,{STAFF}\n", "utf-8")
    return path.name


@pytest.mark.parametrize("kind", ["html", "csv", "json", "jsonl"])
def test_the_other_exports_are_the_packages(run, package, contents, priced, kind):
    done = run(priced, "--out", f"binary.{kind}", "--per-site", "binary", "--format", kind)
    assert done.returncode == 0, done.stderr
    package(priced, "--out", f"package.{kind}", "--per-site", "package", "--format", kind)
    assert contents(f"binary.{kind}") == contents(f"package.{kind}")
    assert contents("binary") == contents("package") != {}


def test_dollars_arrive_as_typed_and_a_second_run_reads_the_cache(run, priced, home):
    arguments = priced, "--where", "price=$$", "--table", "reviews", "--out", "-"
    first = run(*arguments).stdout
    cached = set(home.rglob("*.npz"))
    assert [row["business"] for row in csv.DictReader(first.decode().splitlines())] == ["Łódź"]
    assert run(*arguments).stdout == first
    assert set(home.rglob("*.npz")) == cached != set()  # scoring again would add a file


@pytest.mark.shared
def test_what_was_saved_with_the_first_release_applies(run, data, home):
    released = data / "released-0.1.0"
    shutil.copytree(released / "home", home, dirs_exist_ok=True, copy_function=shutil.copyfile)
    done = run(released / "reviews.csv", "--table", "urgent", "--out", "-")
    assert b"corrections: 1 applied" in done.stderr
    rows = csv.DictReader(done.stdout.decode().splitlines())
    assert [row["watched"] for row in rows if row["watched"]] == ["pigeon"]


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX users and permissions")
@pytest.mark.parametrize("knows_home", [False, True])
def test_it_needs_no_environment_and_no_folder_of_its_own(
    one_file, run, package, capsysbinary, knows_home
):
    if not knows_home and os.getuid():
        pytest.skip("it would find your own home")
    package("--demo", "--out", "-")
    expected = capsysbinary.readouterr().out
    # Root can write anywhere, and no other user can enter pytest's folders.
    user = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.getuid() == 0 else {}
    with tempfile.TemporaryDirectory(prefix="clé usb ", dir="/tmp") as home:
        program = shutil.copy(one_file, Path(home, "notre outil é"))
        Path(home).chmod(0o555)
        environment = {"HOME": home} if knows_home else {}
        done = run("--demo", "--out", "-", program=program, cwd=home, env=environment, **user)
        assert list(Path(home).iterdir()) == [program]
    assert done.returncode == 0, done.stderr
    assert done.stdout == expected
    assert b"Burger Zep" in expected
