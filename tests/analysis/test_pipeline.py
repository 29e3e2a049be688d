import csv
import random
from collections import defaultdict
from datetime import date
from statistics import mean

import pytest

from absa_tui.analysis import Selection
from absa_tui.answers.catalogue import TABLES
from absa_tui.base.errors import UserError
from absa_tui.demo import DEMO_REVIEWS

with DEMO_REVIEWS.open(encoding="utf-8") as file:
    DEMO = list(csv.DictReader(file))


def table(analysis, name="ratings"):
    return list(TABLES[name](analysis).rows)


def test_sentences_are_averaged_per_review_and_reviews_per_business(analysed):
    analysis = analysed(DEMO)
    scores = defaultdict(lambda: defaultdict(list))
    for row in table(analysis, "sentences"):
        for one in row["attributes"]:
            if one["score"]:
                scores[row["business"], one["attribute"]][row["review"]].append(one["score"])
    for row in table(analysis):
        by_review = [mean(some) for some in scores[row["business"], row["attribute"]].values()]
        assert row["mentions"] == len(by_review)
        assert row["mentioned"] == (pytest.approx(mean(by_review), abs=1e-4) if by_review else None)
        assert row["low"] < row["corrected"] < row["high"]


def test_ratings_depend_on_neither_row_order_nor_other_businesses(analysed):
    everyone = table(analysed(DEMO))
    own = [row for row in DEMO if row["business"] == "Burger Zeppelin"]
    random.Random(0).shuffle(own)
    alone = table(analysed(own, use_cache=False))
    assert alone == [row for row in everyone if row["business"] == "Burger Zeppelin"]


def test_every_row_is_counted_once(analysed):
    tally = analysed(DEMO).tally
    assert sum(tally.values()) == len(DEMO)
    assert tally["rating without text"] == sum(not row["text"] for row in DEMO) > 0


def test_a_filter_gives_what_a_file_of_those_rows_gives(analysed):
    selection = Selection(date(2026, 1, 1), date(2026, 6, 30), (("SOURCE", "Web"),))
    rows = [r for r in DEMO if "2026-01-01" <= r["date"] <= "2026-06-30" and r["source"] == "web"]
    filtered, cut = (
        [row | {"rating_only": None} for row in table(analysis)]
        for analysis in (analysed(DEMO, selection=selection), analysed(rows))
    )
    assert filtered == cut


def test_grouping_rates_a_columns_values(analysed):
    analysis = analysed(DEMO, selection=Selection(group_by="city"))
    assert analysis.labels == sorted({row["city"] for row in DEMO})
    assert analysis.ratings.reviews.sum() == analysis.tally["scored"]


@pytest.mark.parametrize(
    ("selection", "message"),
    [
        (Selection(where=(("city", "Fennel"),)), "There is: Fennelwick"),
        (Selection(group_by="town"), "city"),
        (Selection(since=date(2030, 1, 1)), "No review matches"),
    ],
)
def test_a_filter_that_cannot_work_says_why(analysed, selection, message):
    with pytest.raises(UserError, match=message):
        analysed(DEMO, selection=selection)


def test_the_side_of_a_booking_review_judges_a_bare_word(analysed):
    rows = [
        {"hotel": "A", "score": 8, "liked": "Breakfast", "disliked": "The pool"},
        {"hotel": "A", "score": 6, "liked": "The pool", "disliked": "Breakfast"},
    ]
    first, second = (row["scores"] for row in table(analysed(rows, domain="hotel"), "reviews"))
    assert first["food"] > 3 > second["food"]
    assert first["facilities"] < 3 < second["facilities"]
