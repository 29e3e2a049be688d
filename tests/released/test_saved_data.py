"""What a user stored with 0.1.0 still counts, all of it."""

import shutil

import pytest

from absa_tui import analyse
from absa_tui.reviews import Site, load_sites
from absa_tui.ui.preferences import load_preferences

pytestmark = pytest.mark.shared


@pytest.fixture
def result(data, home):
    released = data / "released-0.1.0"
    (home / "data").mkdir()
    for path in (released / "home" / "data").iterdir():
        shutil.copyfile(path, home / "data" / path.name)
    return analyse(released / "reviews.csv")


def test_column_choices_and_sites_apply(result):
    assert [(row["business"], row["stars"], row["text"][:12]) for row in result.reviews] == [
        ("Alder Court", 1, "Lovely soup."),
        ("Alder Court", 4, "The pasta wa"),
        ("Brine", 5, "Superb oyste"),
        ("Brine", 2, "The waiter w"),
    ]
    assert load_sites() == [
        Site("Alder Ct", "Alder Court", "North", True),
        Site("Brine", "", "South", False),
    ]


def test_the_correction_applies(result):
    (said,) = result.sentences[0]["attributes"]
    assert (said["attribute"], said["score"]) == ("food", 1)
    (row,) = result.table("corrections")
    assert (row["text"], row["attribute"], row["score"]) == ("Lovely soup.", "food", 1)


def test_the_watch_list_applies(result):
    assert [row["watched"] for row in result.table("urgent") if row["watched"]] == ["pigeon"]


def test_the_preferences_apply(result):
    preferences = load_preferences()
    assert (preferences.theme, preferences.recent) == ("absa-light", [["reviews.csv"]])
