"""A pack of 0.1.0 opens whole, and reads as that release did."""

import json
import shutil
import subprocess
import zipfile

import pytest

from absa_tui import analyse
from absa_tui.demo import DEMO_REVIEWS
from scripts.references import FOLDER, alike, read_with

RELEASE, PACK = "843d945", "bundled_models/restaurant"


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    archive = ["git", "archive", "--output", folder / "pack.zip", RELEASE, PACK]
    if not shutil.which("git") or subprocess.run(archive, cwd=FOLDER.parents[2]).returncode:
        pytest.skip("needs the project's history")
    with zipfile.ZipFile(folder / "pack.zip") as packed:
        packed.extractall(folder)
    return folder / PACK


def test_it_scores_as_it_did_with_each_attribute_as_its_only_topic(pack):
    result = read_with(pack)
    stored = list(map(json.loads, (FOLDER / "format-1.jsonl").read_bytes().splitlines()))
    assert alike(result.sentences, stored)
    assert result.opinions
    assert all(row["topic"] == row["attribute"] for row in result.opinions)


def test_its_tables_still_correct_the_ratings_of_a_report(pack, tmp_path):
    result = analyse(DEMO_REVIEWS, model=pack)
    food = [row for row in result.ratings if row["attribute"] == "food"]
    assert all(row["low"] < row["corrected"] < row["high"] and not row["borrowed"] for row in food)
    result.write(tmp_path / "report.html")
    assert "Burger Zeppelin" in (tmp_path / "report.html").read_text("utf-8")
