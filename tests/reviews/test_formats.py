import csv
import gzip
import io
import json
from datetime import datetime

import duckdb
import numpy as np
import pytest
import xlsxwriter
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from absa_tui.analysis import Settings
from absa_tui.analysis.reading import SampleReader
from absa_tui.base.errors import UserError
from absa_tui.reviews import read_reviews, read_table
from absa_tui.reviews.formats import delimited, jsonfile, jsonstream
from tests.reviews.looking import dates, read, skipped, stars, texts, values

HEADER = ["business", "stars", "text"]
ROWS = [["Café Lune", "4", 'Crêpes; "thin", hot.\nWe’ll return'], ["Brine", "2", "Cold, £9 chips"]]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
A, B = ({"text": text, "rating": int(rating)} for _, rating, text in ROWS)


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def assert_read(reviews):
    found = zip(values(reviews.business), stars(reviews), texts(reviews), strict=True)
    assert list(found) == [(name, int(rating), text) for name, rating, text in ROWS]


PLAIN = as_csv([HEADER, *ROWS])
FILES = {
    "bom.csv": PLAIN.encode("utf-8-sig"),
    "windows.csv": PLAIN.encode("cp1252"),
    "unicode.txt": as_csv([HEADER, *ROWS], delimiter="\t").encode("utf-16"),
    "no-bom.csv": PLAIN.encode("utf-16-be"),
    "old-mac.csv": as_csv([HEADER, *ROWS], lineterminator="\r"),
    "hinted.csv": "sep=;\n" + as_csv([HEADER, *ROWS], delimiter=";"),
    "titled.csv": as_csv(
        [["Reviews", "", ""], ["Date:", "today"], [], HEADER, ROWS[0], [""] * 3, ROWS[1]]
    ),
    "totalled.csv": as_csv([HEADER, *ROWS, ["Total", "6", ""]]),
    "glued.csv": as_csv([HEADER, ROWS[0], HEADER, ROWS[1]]),
    "backslashes.csv": as_csv([HEADER, *ROWS], doublequote=False, escapechar="\\"),
    "from-r.csv": as_csv([HEADER, ["1", *ROWS[0]], ["2", *ROWS[1]]]),
    "packed.csv.gz": gzip.compress(PLAIN.encode()),
    "lines.txt": "\n".join(map(json.dumps, RECORDS)),
    "lines.dat.gz": gzip.compress("\n".join(map(json.dumps, RECORDS)).encode("utf-16")),
    "array.json": RECORDS,
    "keyed.json": {"status": "ok", "data": {"reviews": RECORDS}},
    "message.json": {"message": "Request succeeded", "data": RECORDS},
    "by-id.json": {"x1": RECORDS[0], "x2": RECORDS[1]},
    "by-name.json": {"Café Lune": [A], "Brine": [B]},
    "by-name-deeper.json": {"Café Lune": {"reviews": [A]}, "Brine": {"reviews": [B]}},
    "places.json": [
        {
            "name": "Café Lune",
            "rating": 4.4,
            "reviews": [A],
            "ownerUpdates": [{"text": "Open late"}],
        },
        {"name": "Shut", "rating": 3.1, "reviews": []},
        {"name": "New", "rating": 5},
        {"name": "Brine", "rating": 3.9, "reviews": [B | {"photos": [{"text": "Our table"}]}]},
    ],
    "by-column.json": {
        name: {"0": ROWS[0][at], "1": ROWS[1][at]} for at, name in enumerate(HEADER)
    },
    "split.json": {"columns": HEADER, "index": [0, 1], "data": ROWS},
    "edges.json": {"data": {"reviews": {"edges": [{"node": record} for record in RECORDS]}}},
    "takeout.json": {
        "type": "FeatureCollection",
        "features": [
            {
                "geometry": {"coordinates": [1.5, 2.5]},
                "properties": {
                    "five_star_rating_published": int(rating),
                    "location": {"name": name, "address": "1 Quay Street"},
                    "review_text_published": text,
                    "questions": [{"question": "Food", "rating": 1}],
                },
            }
            for name, rating, text in ROWS
        ],
    },
    "places-api.json": {
        "places": [
            {
                "displayName": {"text": name},
                "rating": 4.1,
                "reviews": [
                    {"rating": int(n), "text": {"text": "Gut"}, "originalText": {"text": text}}
                ],
            }
            for name, n, text in ROWS
        ]
    },
    "schema-org.json": [
        {
            "name": name,
            "aggregateRating": {"ratingValue": 4.2},
            "review": [{"reviewBody": text, "reviewRating": {"ratingValue": n, "bestRating": 5}}],
        }
        for name, n, text in ROWS
    ],
}


@pytest.mark.parametrize("name", FILES)
def test_the_same_reviews_in_every_form(write, name):
    reviews = read(write(name, FILES[name]))
    assert_read(reviews)
    assert (reviews.summary.rows, reviews.summary.set_aside) == (2, {})


@pytest.mark.parametrize(
    "name",
    [
        "bom.csv",
        "windows.csv",
        "unicode.txt",
        "titled.csv",
        "hinted.csv",
        "glued.csv",
        "backslashes.csv",
        "old-mac.csv",
    ],
)
def test_large_files_read_like_small_ones(write, name, monkeypatch):
    monkeypatch.setattr(delimited, "SCAN_FROM", 0)
    assert_read(read(write(name, FILES[name])))


def test_a_misshapen_row_after_long_reviews_is_counted(write):
    rows = [[4, f"Visit {at} " + "was long " * 1000] for at in range(40)]
    rows[20].append("stray")
    reviews = read(write("a.csv", [["stars", "text"], *rows]))
    assert (len(reviews), reviews.summary.set_aside) == (39, {"row does not fit the header": 1})


def test_a_sheet_of_reviews_side_by_side_keeps_its_name(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet("Yelp")
        sheet.write_row(0, 0, ["name", "review1", "review2"])
        sheet.write_row(1, 0, ["Brine", "The soup was warm.", "The bread was stale."])
    assert values(read(tmp_path / "a.xlsx").source) == ["Yelp", "Yelp"]


def test_parquet_flat_and_nested(write, tmp_path):
    flat, nested = tmp_path / "it's [1].parquet", tmp_path / "nested.parquet"
    duckdb.read_json(str(write("a.json", RECORDS))).write_parquet(str(flat))
    duckdb.read_json(str(write("b.json", FILES["places.json"]))).write_parquet(str(nested))
    assert_read(read(flat))
    assert_read(read(nested))


def test_a_workbook_with_several_sheets(tmp_path):
    path = tmp_path / "book.xlsx"
    with xlsxwriter.Workbook(path, {"default_date_format": "dd/mm/yyyy"}) as book:
        book.add_worksheet("Totals").write_column(0, 0, ["Count", 3])
        for name, day in (("Alder", datetime(2024, 3, 2, 18)), ("Brine", 45000)):
            sheet = book.add_worksheet(name)
            sheet.write(1, 1, "Guest reviews")
            sheet.write_row(3, 1, ["Review", "Rating", "Date"])
            sheet.write_row(4, 1, [f"Nice at {name}", 4, day])
        sheet = book.add_worksheet("Merged")
        sheet.write_row(1, 1, ["Hotel", "Review"])
        sheet.merge_range(2, 1, 3, 1, "Casa", book.add_format())
        sheet.write_column(2, 2, ["Quiet", "Clean"])
        book.add_worksheet("Empty")
    reviews = read(path)
    assert values(reviews.business) == ["Alder", "Brine", "Casa", "Casa"]
    assert dates(reviews)[:2] == ["2024-03-02", "2023-03-15"]
    assert "sheet 'Totals'" in skipped(reviews)["book.xlsx"]


@pytest.mark.parametrize(
    ("name", "content", "wanted"),
    [
        ("a.csv", "review\nGood food, slow service\nFine\n", ["Good food, slow service", "Fine"]),
        (
            "a.csv",
            "4,We liked the soup a lot\n2,The bread was very stale\n",
            ["We liked the soup a lot", "The bread was very stale"],
        ),
        ("a.tsv", 'text\tstars\n"Best ever\t5\nSaid "hi"\t4\n', ['"Best ever', 'Said "hi"']),
        ("a.csv", 'stars, text\n5, "Hot, fresh"\n', ["Hot, fresh"]),
        ("a.json", '["Fine soup", "Cold bread"]', ["Fine soup", "Cold bread"]),
        ("a.json", '{"name": "Brine", "reviews": ["Fine soup", "Cold"]}', ["Fine soup", "Cold"]),
        ("a.json", '[{"text": "Half an emoji \\ud83d", "stars": NaN}]', ["Half an emoji ?"]),
        (
            "a.txt",
            "[Update] Review, date and all: fine.\nReally.\n",
            ["[Update] Review, date and all: fine.\nReally."],
        ),
    ],
)
def test_untidy_files(write, name, content, wanted):
    assert texts(read(write(name, content))) == wanted


def test_a_row_with_too_many_cells_is_counted_not_misread(write):
    reviews = read(write("a.csv", "text,stars\nFine,4\nGood,3 courses,5\nPoor,1\n"))
    assert stars(reviews) == [4, 1]
    assert reviews.summary.rows == 3 and "row 3" in reviews.summary.notes[0]


def test_read_table_numbers_rows_as_a_spreadsheet_does(write):
    path = write("labels.csv", 'My labels\n\ntext;attribute;score\n"Two\nlines";food;4\n\nNone;;\n')
    assert read_table(path) == (
        ["text", "attribute", "score"],
        [(4, ["Two\nlines", "food", "4"]), (6, ["None", "", ""])],
    )


@pytest.mark.parametrize("header", [["word", "kind"], ["", "word", "kind"]])
def test_a_value_that_looks_like_a_column_name_is_no_header(write, header):
    words = [["table", "room"], ["cafe", "place"], ["good", "rating"], ["bed", "room"]]
    rows = [[str(at), *row][-len(header) :] for at, row in enumerate(words)]
    names, found = read_table(write("words.csv", [header, *rows]))
    assert (names[-2:], [cells for _, cells in found]) == (["word", "kind"], rows)


@pytest.mark.parametrize("as_lines", [True, False])
@pytest.mark.parametrize(
    ("last", "scanned"),
    [
        ({"text": "[Update] {fine}", "stars": 4.5, "city": None}, True),
        ({"text": "New key", "town": "Ayr"}, False),
        ({"text": ["In", "parts"], "stars": 1}, False),
        ({"text": "Half an emoji \ud83d"}, False),
    ],
)
def test_large_json_reads_like_small(write, monkeypatch, as_lines, last, scanned):
    def seen(path):
        reviews = read(path)
        return texts(reviews), stars(reviews), reviews.column_names, values(reviews.column("city"))

    records = [{"text": f"Crêpe {n}", "stars": n % 5 + 1, "city": n % 2 > 0} for n in range(600)]
    records.append(last)
    path = write("a.json", "\n".join(map(json.dumps, records)) if as_lines else records)
    small, in_python = seen(path), []
    monkeypatch.setattr(jsonfile, "SCAN_FROM", 0)
    whole = jsonfile.records_table
    monkeypatch.setattr(jsonfile, "records_table", lambda v: in_python.append(1) or whole(v))
    assert seen(path) == small and len(small[0]) == 601
    assert bool(in_python) != scanned


@pytest.mark.parametrize("cut", [1, 2, 9])
def test_large_json_that_is_cut_short_is_refused(write, monkeypatch, cut):
    monkeypatch.setattr(jsonfile, "SCAN_FROM", 0)
    with pytest.raises(UserError, match="cut short"):
        read(write("a.json", json.dumps([{"text": "Fine soup"}] * 600)[:-cut]))


def test_large_json_arrays_one_after_another_are_all_read(write, monkeypatch):
    monkeypatch.setattr(jsonfile, "SCAN_FROM", 0)
    assert len(read(write("a.json", 2 * (json.dumps([{"text": "Fine"}] * 600) + "\n")))) == 1200


WORDS = st.text(st.sampled_from("ab ,;\t\"'\n\\|é€😀{[=#"), max_size=20).map(
    lambda s: f"x{s}y".replace("\\", "\\a")  # an escape would be resolved
)
QUICK = settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])


@QUICK
@given(
    rows=st.lists(st.tuples(st.integers(1, 5), WORDS), min_size=1, max_size=6),
    delimiter=st.sampled_from(",;\t"),
    ending=st.sampled_from(["\n", "\r\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    scan_from=st.sampled_from([0, 1 << 30]),
)
def test_any_csv_comes_back(write, monkeypatch, rows, delimiter, ending, encoding, scan_from):
    monkeypatch.setattr(delimited, "SCAN_FROM", scan_from)
    content = as_csv([("stars", "text"), *rows], delimiter=delimiter, lineterminator=ending)
    reviews = read(write("a.csv", content.encode(encoding)))
    assert list(zip(stars(reviews), texts(reviews), strict=True)) == rows
    assert reviews.lengths.tolist() == [len(text) for _, text in rows]


JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-999, 10**9) | st.text('a"\\\n,]', max_size=4),
    lambda inner: st.lists(inner, max_size=6) | st.dictionaries(st.text("ab", max_size=3), inner),
)


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(value=JSON, indent=st.sampled_from([None, 2]))
def test_json_larger_than_the_buffer_equals_json_loads(monkeypatch, value, indent):
    def whole(item):
        if isinstance(item, (list, jsonstream.LongList)):
            return [whole(inner) for inner in item]
        return {k: whole(v) for k, v in item.items()} if isinstance(item, dict) else item

    monkeypatch.setattr(jsonstream, "BUFFER", 16)
    text = json.dumps({"a": value, "b": [value] * 3}, indent=indent)
    assert whole(list(jsonstream.json_values(io.StringIO(text)))) == [json.loads(text)]


@pytest.mark.parametrize(
    ("lines", "count"),
    [
        ("5\tThe soup was hot\n1\tThe fish, alas, was cold\n", 2),
        ("".join(f"Visit {at} was fine, thanks.\n" for at in range(9)), 9),
        ("".join(f"Visit {at} was fine.\nThanks.\n\n" for at in range(9)), 9),
        ("We came, ate and left.\n\nThe soup, though, was cold.\n", 1),
    ],
)
def test_a_text_file_may_hold_many_reviews(write, lines, count):
    assert len(read(write("a.txt", lines))) == count


@pytest.mark.parametrize(
    "rows",
    [
        [["Brine", "positive", "Response", "5", "What a lovely place to eat?"]] * 3,
        [["", "reviews"], *([at, "The soup was hot and good"] for at in range(3))],
        [[0, 1], *[[5, "The soup was hot and good"]] * 3],
    ],
)
def test_no_row_is_taken_for_a_header_and_no_header_for_a_row(write, rows):
    assert len(read_table(write("a.csv", rows))[1]) == 3


def counts(reviews):
    rated = reviews.stars[~np.isnan(reviews.stars)]
    return len(reviews), len(reviews.business.labels), rated.mean() if len(rated) else None


@pytest.mark.shared
@pytest.mark.parametrize(("folder", "prefix"), [("exports", "their_"), ("faults/files", "")])
def test_the_shared_files_read_as_expected(data, folder, prefix):
    keys = ("reviews_with_text", f"{prefix}businesses", f"{prefix}mean_stars")
    reader = SampleReader(Settings())
    for name, wanted in json.loads((data / f"{folder}-expected.json").read_text()).items():
        found = counts(read_reviews([data / folder / name], reader=reader))
        assert found == pytest.approx([wanted[key] for key in keys], abs=0.005), name


@pytest.mark.parametrize(
    ("encoding", "written"),
    [
        ("cp1251", ["Суп был холодный, а официант грубил.", "Очень чистый номер."]),
        ("cp1250", ["Pokój był czysty, śniadanie też świetne.", "Miła załoga, duże łóżko."]),
        ("cp932", ["部屋はとても清潔で、朝食も美味しかったです。"]),
        ("cp1252", ["¿Por qué? ¡Qué jamón!", "Lunedì così così", "Søde værter på øen"]),
    ],
)
def test_an_old_code_page_is_told_and_named(write, encoding, written):
    content = as_csv([["text", "stars"], *([text, 3] for text in written)]).encode(encoding)
    reviews = read(write("a.csv", content))
    assert texts(reviews) == written and f"read as {encoding}" in reviews.summary.notes[0]


def test_commas_in_an_unquoted_text_do_not_lose_its_row(write):
    content = "hotel,text,stars\nBrine,Cold soup,2\nBrine,Small, but clean, too,4\nBrine,a,b,3\n"
    reviews = read(write("a.csv", content))
    assert (texts(reviews), stars(reviews)) == (["Cold soup", "Small, but clean, too"], [2, 4])
    assert reviews.summary.set_aside == {"row does not fit the header": 1}
