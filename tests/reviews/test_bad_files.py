import gzip
import io
import json

import duckdb
import pytest
import xlsxwriter

from absa_tui.base.errors import UserError
from absa_tui.reviews import limits
from tests.reviews.looking import read, skipped, stars, texts, values, zipped

GOOD = "text,stars,date\nFine soup,4,2024-01-01\n"
OURS = {"review": "mine", "business": "Brine", "text": "Old soup"}
REVIEW = OURS | {"stars": 4, "date": None, "language": "en", "predicted": {"overall": 2.5}}
SENTENCE = OURS | {"start": 0, "end": 8, "attributes": [{"score": 2, "opinions": [[0, 3]]}]}


def workbook(*sheets, far=False):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        for name in sheets:
            sheet = book.add_worksheet(name)
            sheet.write_column(0, 0, ["text", "From a workbook"])
            if far:
                sheet.write(1_000_000, 16_000, "far")
    return content.getvalue()


BAD = {
    "empty.csv": ("", "is empty"),
    "blank.json": ("[]", "is empty"),
    "header.csv": ("text,stars\n", "no rows"),
    "numbers.csv": ("width,height\n1,2\n", "no column holds review text"),
    "open-quote.csv": (GOOD + '"It was cut', "cut short"),
    "swallowing.csv": (GOOD + '"Best,5,\nHe said "hi",4,\n', "quote in row 3"),
    "short-row.csv": (GOOD + "Cold soup,2", "cut short"),
    "cut.json": ('[{"text": "Lost"}, {"text": "It was', "cut short"),
    "broken.jsonl": ('{"text": "Lost"}\n{"text": oops, "stars": 4}\n', "not valid at line 2"),
    "deep.json": ("[" * 100_000, "nested deeper"),
    "nested.json": ('{"a":' * 100 + "1" + "}" * 100, "nested deeper"),
    "cut.csv.gz": (gzip.compress(GOOD.encode())[:-9], "damaged or cut short"),
    "cut.xlsx": (workbook("One")[:900], "damaged or cut short"),
    "sparse.xlsx": (workbook("One", far=True), "limit of 40,000,000 cells"),
    "cut.parquet": (b"PAR1" + bytes(40), "damaged or cut short"),
    "image.csv": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a CSV"),
    "noise.csv": (bytes(range(256)) * 4, "not a CSV"),
    "page.csv": ("<!DOCTYPE html><p>Sign in, please, to see the reviews</p>", "not a CSV"),
    "cut.zip": (zipped({"a.csv": GOOD})[:60], "damaged or cut short"),
    "letter.xlsx": (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "Word document"),
    "wide.csv": ("a," * 2_001 + "text\n", "2,000 columns"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_file_is_named_with_its_cause(write, name):
    content, cause = BAD[name]
    with pytest.raises(UserError, match=f"{name}: .*{cause}"):
        read(write(name, content))


def test_in_a_folder_bad_files_are_listed_and_the_rest_load(write, tmp_path):
    for name, (content, _) in BAD.items():
        write(name, content)
    duckdb.read_csv(str(write("good.csv", GOOD))).project("'From Parquet' AS text").write_parquet(
        str(tmp_path / "good.parquet")
    )
    reviews = read(tmp_path)
    assert texts(reviews) == ["Fine soup", "From Parquet"] and reviews.summary.rows == 2
    assert all(BAD[name][1] in reason for name, reason in skipped(reviews).items())
    assert skipped(reviews).keys() == BAD.keys()


def test_a_gzip_that_unpacks_too_far_is_refused(write, monkeypatch):
    monkeypatch.setattr(limits, "PACKING_RATIO_FROM", limits.MB)
    with pytest.raises(UserError, match="400 times its size"):
        read(write("a.csv.gz", gzip.compress(b"a" * 4 * limits.MB)))


def test_a_zip_is_read_as_a_folder_and_its_names_lead_nowhere(write, tmp_path):
    members = {
        "Takeout/Alder/reviews.csv": GOOD,
        "../Brine.csv": GOOD.replace("Fine", "Cold"),
        "Casa.csv": GOOD.replace("Fine", "Warm"),
        "Takeout/photo.jpg": "",
        "__MACOSX/Casa.csv": GOOD,
    }
    reviews = read(write("in/export.zip", zipped(members)))
    assert dict(zip(values(reviews.business), texts(reviews), strict=True)) == {
        "Alder": "Fine soup",
        "Casa": "Warm soup",
    }
    assert skipped(reviews).keys() == {"Brine.csv", "photo.jpg", "Casa.csv"}
    assert [path.name for path in tmp_path.rglob("*")] == ["in", "export.zip"]


def test_a_review_past_the_limit_is_set_aside_with_its_row(write):
    reviews = read(write("a.csv", f"{GOOD}\n{'word ' * 20_001},1,\nCold soup,2,\n"))
    assert (stars(reviews), reviews.summary.rows) == ([4, 2], 3)
    assert reviews.summary.set_aside == {"too long": 1} and "row 4 " in reviews.summary.notes[0]


def test_a_few_broken_bytes_are_replaced_and_counted(write):
    reviews = read(write("a.csv", "text\nЧай it’s fine\n".encode() + b"Bad \xe2\x80 tea\n"))
    assert texts(reviews) == ["Чай it’s fine", "Bad \ufffd tea"]
    assert reviews.summary.notes[0].endswith("replaced: 1")


def test_outputs_and_other_things_in_a_folder_are_skipped(write, tmp_path):
    others = {
        "README.txt": "These reviews were exported on a Monday.",
        "report.html": "<html></html>",
        ".hidden.csv": GOOD,
        "a.csv.partial": GOOD,
        "ratings.csv": "row,business,attribute,mentioned,paper,corrected\n1,Brine,food,4,4,4\n",
        "urgent.csv": "row,business,review,attribute,watched,text\n1,Brine,r1,food,,Cold\n",
        "labels.csv": "text,attribute,score\nCold,food,2\n",
        "out.jsonl": json.dumps(REVIEW),
        "sentences.json": [SENTENCE],
        "book.xlsx": workbook("ratings", "reviews", "sentences", "method"),
        "menu.csv": "dish,description\nSoup,Made with leeks and a little cream\n",
    }
    for name, content in others.items():
        write(name, content)
    good = write("good.csv", GOOD)
    reviews = read(tmp_path, good)
    assert (texts(reviews), reviews.summary.inputs) == (["Fine soup"], [good])
    assert skipped(reviews).keys() == others.keys()
    replaceable = {path.name for path in reviews.summary.earlier_outputs}
    assert replaceable == {"ratings.csv", "urgent.csv", "out.jsonl", "sentences.json", "book.xlsx"}


def test_of_our_tables_only_reviews_is_read_and_only_when_named_on_its_own(write):
    ours = write("reviews.json", [REVIEW])
    reviews = read(ours)
    assert (texts(reviews), reviews.ids([0]), reviews.stars[0]) == (["Old soup"], ["mine"], 4)
    assert "on its own" in skipped(read(ours, write("good.csv", GOOD)))["reviews.json"]
    with pytest.raises(UserError, match="earlier output of absa-tui"):
        read(write("sentences.json", [SENTENCE]))


def test_a_file_that_shares_some_names_with_ours_is_read(write, tmp_path):
    write("tagged.csv", "business,attribute,text,score\nBrine,food,Cold soup,2\n")
    write("scraped.csv", "review,business,stars,date,text,language\n7,Casa,4,,Warm bread,en\n")
    assert texts(read(tmp_path)) == ["Warm bread", "Cold soup"]


def test_nothing_to_read(tmp_path):
    with pytest.raises(UserError, match=r"gone\.csv: .*\bfile\b"):  # in the system's words
        read(tmp_path / "gone.csv")
    with pytest.raises(UserError, match=r"No reviews in .*no files"):
        read(tmp_path)
