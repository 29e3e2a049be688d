"""Rows and frames that a Python caller holds, and the input's other columns."""

import tempfile
from datetime import date

import numpy as np
import pandas as pd
import polars as pl
import pytest

from absa_tui.base.errors import UserError
from absa_tui.reviews import read_reviews
from tests.reviews.looking import dates, read, stars, texts, values

ROWS = [
    {"hotel": "Alder", "stars": 5, "date": date(2024, 3, 2), "text": 'It\'s "fine"', "room": 12},
    {"hotel": "Brine", "stars": None, "date": None, "text": None, "room": 13},
    {"hotel": "Brine", "stars": 2, "date": None, "text": "Crêpe\nCold", "room": 7},
]


def indexed(rows):
    return pd.DataFrame(rows).convert_dtypes().astype({"date": "M8[ns]"}).set_index("hotel")


@pytest.mark.parametrize("form", [list, iter, pd.DataFrame, indexed, pl.DataFrame])
def test_rows_and_frames_read_alike_and_stay_off_the_disk(form, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.delattr(tempfile, "TemporaryFile")
    reviews = read_reviews(form(ROWS))
    assert texts(reviews) == ['It\'s "fine"', "Crêpe\nCold"]
    assert (values(reviews.business), stars(reviews)) == (["Alder", "Brine"], [5, 2])
    assert (dates(reviews), reviews.summary.set_aside) == (["2024-03-02", None], {"no text": 1})
    assert reviews.other_columns([1, 0]) == [{"room": 7}, {"room": 12}]
    assert not any(b"Cold" in path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())


@pytest.mark.parametrize(("rows", "cause"), [([], "empty"), ([(5, "Fine")], "must be a dict")])
def test_rows_that_hold_no_reviews_are_refused(rows, cause):
    with pytest.raises(UserError, match=cause):
        read_reviews(rows)


def test_other_columns_follow_their_reviews_across_layouts(write):
    first = write("a.csv", "text,shift,zip\nOne,late,007\n,early,1\nTwo,,2\n")
    second = write("b.json", [{"text": "Three", "stars": 4, "shift": "noon"}])
    reviews = read(first, second, write("c.csv", "text,shift,zip\nFour,dawn,4\n"))
    found = [tuple(row.values()) for row in reviews.other_columns(np.arange(4))]
    assert reviews.other_column_names == ["shift", "zip"]
    assert found == [("late", "007"), (None, "2"), ("noon", None), ("dawn", "4")]
