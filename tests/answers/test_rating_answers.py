"""Ratings as the user meets them: explained, hidden, compared, and held against sub-ratings."""

import re

import numpy as np
import pytest

from absa_tui.answers.catalogue import TABLES
from absa_tui.answers.comparison import comparison_table
from absa_tui.answers.explanation import explain_correction
from absa_tui.answers.over_time import compare, trend_of
from absa_tui.answers.quotes import QuoteFilter
from absa_tui.answers.ranking import ranked
from absa_tui.answers.sub_ratings import agreement_note
from tests.invented import analysis_of, review

SERVICE, VALUE, LOCATION = range(3)


def staff(count, score, business="Alder", **columns):
    return [
        review(business, f"The staff, {number}. <friendliness {score}>", **columns)
        for number in range(count)
    ]


def silent(count, **columns):
    return [review("Alder", f"Stay {number}. <overall 5>", **columns) for number in range(count)]


def explained(reviews):
    note = explain_correction(analysis_of(reviews), 0, SERVICE)
    start, end, *steps = map(float, re.findall(r"[-+]?\d\.\d", note))
    assert start + sum(steps) == pytest.approx(end)
    return note


def test_where_everyone_spoke_the_silent_are_not_blamed():
    note = explained(staff(80, 1, stars=5))
    assert note.startswith("80 of 80 reviews judge service, at 1.0 on average. The rating is 1.7")
    assert note.endswith("because their stars are higher (+0.7).")


def test_the_silent_are_named_where_they_differ():
    note = explained(staff(10, 2, stars=2) + silent(70, stars=5))
    assert "because the other 70 seem more content" in note


def test_stars_are_not_blamed_where_there_are_none():
    assert "stars" not in explained(staff(30, 2) + silent(30))


def test_an_attribute_that_nobody_judges_has_no_rating_or_rank_but_keeps_its_table_row():
    reviews = staff(20, 5, stars=5, date="2024-03-01") + staff(20, 2, "Birch", date="2024-03-01")
    analysis = analysis_of([*reviews, review("Birch", "Far out. <location 1>", stars=1)])
    assert explain_correction(analysis, 0, LOCATION).endswith("so it has no rating.")
    assert ranked(analysis, LOCATION).tolist() == [1, 0]
    assert np.isnan(trend_of(analysis, 0).ratings.corrected[0, LOCATION])
    assert np.isnan(compare(analysis, QuoteFilter(0), QuoteFilter(1)).estimate[LOCATION])
    assert list(TABLES["ratings"](analysis).rows)[LOCATION]["corrected"] > 4


def test_trend_and_compare_agree_and_ignore_the_mix_of_sources():
    reviews = []
    for day, harsh in (("2024-02-01", 8), ("2024-05-01", 32)):
        reviews += staff(harsh, 2, stars=2, date=day, source="Yelp")
        reviews += staff(40 - harsh, 5, stars=5, date=day, source="Google")
    analysis = analysis_of(reviews)
    first, second = (r["corrected"] for r in TABLES["trend"](analysis).rows if r["mentions"])
    row = next(iter(comparison_table(analysis, "2024-Q1", "2024-Q2").rows))
    assert (row["first_rating"], row["second_rating"]) == (first, second)
    assert row["low"] < 0 < row["high"]
    assert abs(second - first) < 0.15


def test_sub_ratings_in_the_file_are_used_and_checked_and_true_columns_are_not():
    def analysis(column):
        return analysis_of(
            [
                one
                for name in ("Alder", "Birch", "Cedar")
                for score in (3, 4, 5)
                for one in staff(5, score, name, stars=score, **{column: score - 1})
            ]
        )

    own, unseen = analysis("service_rating"), analysis("true_service")
    assert own.ratings.corrected[:, SERVICE] == pytest.approx(3)
    assert "the sub-ratings in these files are lower" in explain_correction(own, 0, SERVICE)
    assert agreement_note(own).startswith("The ratings use 45 sub-ratings of service.")
    (row,) = TABLES["sub-ratings"](own).rows
    assert row["error"] < row["unadapted_error"]
    assert (unseen.ratings.corrected[:, SERVICE] > 3.5).all()
    assert not agreement_note(unseen)
