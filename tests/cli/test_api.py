import json
from datetime import datetime
from pathlib import Path

import pytest

from absa_tui import UserError, analyse


@pytest.mark.parametrize("name", ["ratings", "reviews", "sentences", "opinions"])
def test_tables_equal_the_commands(absa, reviews, name):
    absa(reviews, "--table", name, "--seed", "3", "--out", "out.json")
    rows = getattr(analyse(str(reviews), seed=3), name)
    assert type(rows) is list
    assert rows == json.loads(Path("out.json").read_text())


def test_options_and_summary(reviews):
    where = {"stars": [1, 4.0, 5], "city": "York"}
    result = analyse(
        [reviews.parent], since=datetime(2024, 2, 10, 18), where=where, group_by="city"
    )
    assert [row["business"] for row in result.reviews] == ["Birch", "Crème"]
    assert {row["business"] for row in result.ratings} == {"York"}
    assert result.summary.tally == {"scored": 2, "outside the filter": 4}
    assert result.summary.inputs == [reviews]
    assert next(result.rows("sentences")) == result.table("sentences")[0]


@pytest.mark.parametrize(
    "options", [{"domain": "garage"}, {"since": "soon"}, {"where": {"city": []}}, {"group_by": "x"}]
)
def test_slips_are_user_errors(reviews, options):
    with pytest.raises(UserError):
        analyse(reviews, **options)


@pytest.mark.parametrize(
    ("library", "options"), [("pandas", {}), ("polars", {"infer_schema_length": None})]
)
def test_tables_become_data_frames_though_a_column_starts_empty(reviews, library, options):
    frames = pytest.importorskip(library)
    lines = [f"Aspen,,,Hull,We were party number {number}." for number in range(120)]
    reviews.write_text(
        reviews.read_text("utf-8").replace("\n", "\n".join(["", *lines, ""]), 1), "utf-8"
    )
    result = analyse(reviews)
    for rows in (result.ratings, result.sentences, result.reviews):
        frame = frames.DataFrame(rows, **options)
        assert frame.shape == (len(rows), len(rows[0]))
    assert list(frame["stars"])[120:] == [5, 4, 2, 1, 3, 5]


def test_two_businesses_compared(absa, reviews):
    result = analyse(reviews)
    rated = {(row["business"], row["attribute"]): row["corrected"] for row in result.ratings}
    rows = result.compare("alder", "Birch")
    assert [row["attribute"] for row in rows] == list(result.summary.attributes)
    for row in rows:
        gap = rated["Birch", row["attribute"]] - rated["Alder", row["attribute"]]
        assert row["difference"] == pytest.approx(gap, abs=0.02)
        assert row["low"] < row["difference"] < row["high"]
        assert (row["first"], row["first_reviews"], row["second_reviews"]) == ("Alder", 3, 2)
    printed = absa(reviews, "--compare", "Alder", "Birch", "--out", "-").rows
    assert [float(row["difference"]) for row in printed] == [row["difference"] for row in rows]


def test_two_periods_are_compared_within_each_business(reviews):
    rows = analyse(reviews).compare("2024-Q1", "2024-04..2024-06")
    counts = {row["business"]: (row["first_reviews"], row["second_reviews"]) for row in rows}
    assert counts == {"Alder": (2, 1), "Birch": (1, 1), "Crème": (0, 0)}
    assert all((row["difference"] is None) == (row["business"] == "Crème") for row in rows)


@pytest.mark.parametrize(
    ("first", "second", "cause"),
    [
        ("Alder", "Aldre", "neither"),
        ("Alder", "2024", "one of each"),
        ("Alder", "alder", "different"),
        ("2024", "2024-Q1", "overlap"),
        ("2023", "2024", "no selected review"),
    ],
)
def test_what_cannot_be_compared(reviews, first, second, cause):
    with pytest.raises(UserError, match=cause):
        analyse(reviews).compare(first, second)
