import csv
import json

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from absa_tui.answers.catalogue import TABLES
from absa_tui.answers.table import Table
from absa_tui.export import write


def read_csv(path, encoding="utf-8"):
    with path.open(encoding=encoding, newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("name", TABLES)
def test_the_three_formats_hold_the_same_rows(demo, sub_rated, tmp_path, name):
    analysis = sub_rated if name == "sub-ratings" else demo
    for suffix in ("csv", "JSON", "jsonl"):
        write(analysis, tmp_path / f"out.{suffix}", name)
    rows = json.loads((tmp_path / "out.JSON").read_text())
    assert rows
    assert rows == list(TABLES[name](analysis).rows)
    assert rows == list(map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines()))
    for row, flat in zip(rows, read_csv(tmp_path / "out.csv"), strict=True):
        for field, value in row.items():
            if not isinstance(value, list | dict):
                assert flat[field] in (("",) if value is None else (str(value), f"'{value}"))


def test_csv_has_excels_mark_and_keeps_its_names_for_a_plain_reader(awkward, tmp_path):
    write(awkward, path := tmp_path / "out.csv")
    assert path.read_bytes().startswith(b"\xef\xbb\xbfrow,business,")
    for encoding in ("utf-8", "utf-8-sig"):
        assert "Café 東京" in {row["business"] for row in read_csv(path, encoding)}


@pytest.mark.parametrize("text", ["=1", "+1", "-1", "@a", "{=1}", "\ta", '"=1', "  =1", "＝1"])
def test_csv_disarms_formulas_and_leaves_numbers(demo, tmp_path, text):
    table = Table(("text", "gap", "plain"), [{"text": text, "gap": -0.5, "plain": "a = b"}])
    write(demo, tmp_path / "out.csv", table)
    (row,) = read_csv(tmp_path / "out.csv")
    assert (row["text"], row["gap"], row["plain"]) == (f"'{text}", "-0.5", "a = b")


def test_csv_has_no_formula_whichever_separator_it_is_split_at(demo, tmp_path):
    @given(st.lists(st.text('a;,"\t\r\n =+-@', max_size=8), min_size=2, max_size=2))
    @example(["good;=1+1;kind", "rude.\n=2+2"])
    @example(['a;"=1"', "a; \t@b"])
    def check(texts):
        row = dict(zip(("first", f"second{texts[0]}"), texts, strict=True))
        write(demo, path := tmp_path / "out.csv", Table(tuple(row), [row]))
        for separator in ",;\t":
            with path.open(encoding="utf-8-sig", newline="") as file:
                cells = [cell for line in csv.reader(file, delimiter=separator) for cell in line]
            assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]
        (read,) = read_csv(path)
        assert [cell.replace("'", "") for cell in read.values()][1:] == texts

    check()


def test_json_keeps_any_text_on_one_line(demo, tmp_path):
    @given(st.text())
    def check(text):
        rows = [{"text": f"{text} \ud83d \u2028\x85\0"}]
        write(demo, tmp_path / "out.jsonl", Table(("text",), rows))
        lines = (tmp_path / "out.jsonl").read_text("utf-8").splitlines()
        assert list(map(json.loads, lines)) == rows

    check()


def test_csv_spreads_nested_fields(demo, tmp_path):
    food = {"attribute": "food", "score": 2, "expected": 1.8, "confidence": 0.7}
    food |= {"targets": [[5, 9], [14, 17]], "opinions": [[0, 4]]}
    price = {"attribute": "price", "score": None, "expected": 3.0, "confidence": 0.6}
    price |= {"targets": [], "opinions": []}
    rows = [
        {"text": "Cold soup and tea for $9.", "attributes": [food, price]},
        {"text": "We left.", "attributes": []},
    ]
    write(demo, tmp_path / "out.csv", Table(("text", "attributes"), rows))
    full, empty = read_csv(tmp_path / "out.csv", "utf-8-sig")
    assert {name: value for name, value in full.items() if value} == {
        "row": "1",
        "text": "Cold soup and tea for $9.",
        "attribute": "food",
        "score": "2",
        "expected": "1.8",
        "confidence": "0.7",
        "attributes": "food; price",
        "scores.food": "2",
        "targets": "food: soup, tea",
        "opinions": "food: Cold",
    }
    assert [value for value in empty.values() if value != ""] == ["2", "We left."]


def test_csv_puts_each_score_under_its_own_name(demo, tmp_path):
    write(demo, tmp_path / "out.csv", "reviews")
    for row, flat in zip(TABLES["reviews"](demo).rows, read_csv(tmp_path / "out.csv"), strict=True):
        for field in ("scores", "predicted"):
            assert {a: json.loads(flat[f"{field}.{a}"] or "null") for a in row[field]} == row[field]
