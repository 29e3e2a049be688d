"""The Python interface as a notebook uses it: frames in, strings scored, a result shown."""

import csv
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from absa_tui import UserError, analyse, score
from absa_tui.analysis import CorrectionStore
from absa_tui.reviews import merge_sites


def rows_of(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("library", [None, "pandas", "polars"])
def test_rows_and_frames_give_what_their_file_gives_and_keep_their_columns(reviews, library):
    rows = [row | {"visit": number} for number, row in enumerate(rows_of(reviews))]
    result = analyse(pytest.importorskip(library).DataFrame(rows) if library else iter(rows))
    assert result.ratings == analyse(reviews.parent.glob("*.csv")).ratings
    assert [row["columns"] for row in result.reviews] == [
        {"city": row["city"], "visit": row["visit"]} for row in rows
    ]
    result.write("out.csv", "reviews")
    assert [row["columns.city"] for row in rows_of(Path("out.csv"))] == [r["city"] for r in rows]


def test_saved_data_can_be_ignored(reviews):
    before = analyse(reviews)
    CorrectionStore().swap(before._analysis.scored.correct(0, [(0, 1)]))
    merge_sites(["Alder", "Birch"], "Both")
    personal, plain = analyse(reviews), analyse(reviews, saved=False)
    assert (personal.summary.corrections, personal.reviews[0]["business"]) == (1, "Both")
    assert (plain.summary.corrections, plain.ratings) == (0, before.ratings)


@pytest.mark.parametrize("table", ["sentences", "opinions"])
def test_texts_are_scored_as_in_a_file_and_nothing_is_written(reviews, home, table):
    texts = [row["text"] for row in rows_of(reviews)]
    scored = score(
        [None, *texts, float("nan"), "", "Het eten was koud en we komen niet terug."], table=table
    )
    assert not list(home.iterdir())
    assert [bool(rows) for rows in scored] == [False, *[True] * len(texts), False, False, False]
    expected = [row | {"review": None, "business": None} for row in analyse(reviews).table(table)]
    assert [row for rows in scored for row in rows] == expected
    assert score([]) == []


def test_probabilities_are_those_behind_the_scores():
    ((row,),) = score(["The waiter was rude."], domain="restaurant", probabilities=True)
    (said,) = row["attributes"]
    chances = row["probabilities"][said["attribute"]]
    assert chances["not_judged"] + sum(chances["scores"]) == pytest.approx(1, abs=0.001)
    likelihood = chances["present"] * chances["scores"][said["score"] - 1]
    assert likelihood == pytest.approx(said["confidence"], abs=0.002)
    assert row["probabilities"]["price"]["present"] < 0.2


@pytest.mark.parametrize("texts", ["One string.", [4], ["word " * 30_000]])
def test_what_is_no_list_of_reviews_is_refused(texts):
    with pytest.raises(UserError):
        score(texts, domain="hotel")


def test_the_manuals_dask_example_gives_what_one_call_gives(reviews):
    pandas = pytest.importorskip("pandas")
    pytest.importorskip("dask.dataframe")
    texts = [row["text"] for row in rows_of(reviews)]
    frame = pandas.DataFrame({"id": range(len(texts)), "text": texts})
    Path("reviews").mkdir()
    for first in range(0, len(texts), 2):
        frame[first : first + 2].to_parquet(f"reviews/{first}.parquet")
    manual = (Path(__file__).parents[2] / "docs" / "python.md").read_text("utf-8")
    exec(re.search(r"```python\n(import dask.*?)```", manual, re.DOTALL)[1], {})

    whole = score(texts, domain="restaurant", table="opinions")
    found = pandas.read_parquet("opinions").fillna(0)
    assert len(list(Path("opinions").iterdir())) == 3
    assert found[["id", "topic", "score"]].values.tolist() == [
        [key, row["topic"], row["score"] or 0] for key, rows in enumerate(whole) for row in rows
    ]


def test_a_notebook_shows_the_league_and_its_chart_with_names_as_text(reviews):
    name = "<script>x</script> & Co"
    result = analyse(
        [row | {"business": name} for row in rows_of(reviews)[:3]] + rows_of(reviews)[3:]
    )
    shown = ElementTree.fromstring(result._repr_html_())
    cells = {row[1].text: [cell.text for cell in row[4:]] for row in shown.find("table/tbody")}
    assert cells.keys() == {name, "Birch", "Crème"}
    food = next(row for row in result.ratings if row["business"] == name)
    assert cells[name][0] == f"{food['corrected']:.1f}*"
    rated = sum(cell != "–" for row in cells.values() for cell in row)
    assert len(shown.findall("svg/circle")) == rated


def test_a_notebook_does_not_rank_a_business_with_nothing_scored(reviews):
    rows = rows_of(reviews)
    unread = rows[0] | {"business": "Sólo", "text": "Het eten was koud en we komen niet terug."}
    shown = ElementTree.fromstring(analyse([*rows, unread])._repr_html_())
    assert {row[1].text for row in shown.find("table/tbody")} == {"Alder", "Birch", "Crème"}
