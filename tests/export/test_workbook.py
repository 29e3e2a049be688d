import re
import zipfile
from datetime import date
from xml.etree import ElementTree

import pytest
from python_calamine import CalamineWorkbook

from absa_tui import analyse
from absa_tui.answers.catalogue import TABLES
from absa_tui.base.errors import UserError
from absa_tui.export import write
from absa_tui.export.workbook import tables


def sheets_of(analysis, path):
    write(analysis, path)
    with CalamineWorkbook.from_path(path) as book:
        sheets = (book.get_sheet_by_name(n, load_merged_cells=False) for n in book.sheet_names)
        return {sheet.name: sheet.to_python() for sheet in sheets}


def column(sheet, name):
    return [row[sheet[0].index(name)] for row in sheet[1:]]


def test_sheets_hold_the_tables_as_numbers_and_dates(demo, tmp_path):
    sheets = sheets_of(demo, tmp_path / "out.xlsx")
    assert list(sheets)[:4] == ["brief", "ratings", "reviews", "sentences"]
    for name, field in [("ratings", "corrected"), ("sentences", "text"), ("urgent", "review")]:
        assert column(sheets[name], field) == [row[field] for row in TABLES[name](demo).rows]
    days = [date.fromisoformat(row["date"]) for row in TABLES["reviews"](demo).rows]
    assert column(sheets["reviews"], "date") == days


def test_text_stays_text(awkward, tmp_path):
    sheets = sheets_of(awkward, tmp_path / "out.xlsx")
    assert set(column(sheets["ratings"], "business")) == set(awkward.labels)
    assert (
        column(sheets["reviews"], "text")[:6]
        == [row["text"] for row in TABLES["reviews"](awkward).rows][:6]
    )
    with zipfile.ZipFile(tmp_path / "out.xlsx") as archive:
        pages = [archive.read(n) for n in archive.namelist() if n.startswith("xl/worksheets/sheet")]
    assert len(pages) == len(sheets)
    for page in pages:
        tags = {re.sub("{.*}", "", element.tag) for element in ElementTree.fromstring(page).iter()}
        assert not tags & {"f", "hyperlink"}


def test_a_text_too_long_for_a_cell_goes_on_and_the_method_says_so(awkward, tmp_path):
    sheets = sheets_of(awkward, tmp_path / "out.xlsx")
    longest = max((row["text"] for row in TABLES["reviews"](awkward).rows), key=len)
    assert len(longest) < tables.CELL_UNITS < len(longest.encode("utf-16-le")) / 2
    header, *rows = sheets["reviews"]
    (row,) = [row for row in rows if row[-1]]
    assert row[header.index("text")] + row[-1] == longest
    method = dict(sheets["method"])
    assert method["Long text"].startswith(f"reviews, row {rows.index(row) + 2}:")
    assert method["Skipped"].startswith("broken.json")
    assert awkward.pack.fingerprint[:8] in method["Model"]


def test_a_table_past_the_row_limit_is_split(demo, tmp_path, monkeypatch):
    reviews = len(demo.reviews)
    monkeypatch.setattr(tables, "SHEET_ROWS", reviews)
    sheets = sheets_of(demo, tmp_path / "out.xlsx")
    assert "reviews 2" not in sheets
    parts = [sheet for name, sheet in sheets.items() if name.startswith("sentences")]
    assert len(parts) > 1
    assert max(map(len, parts)) == reviews + 1
    texts = [text for part in parts for text in column(part, "text")]
    assert texts == [row["text"] for row in TABLES["sentences"](demo).rows]


def test_a_table_without_rows_keeps_its_header(awkward, tmp_path):
    sheets = sheets_of(awkward, tmp_path / "out.xlsx")
    assert sheets["changes"] == [list(TABLES["changes"](awkward).columns)]


def test_a_full_disk_is_told_as_such(demo, tmp_path):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, limits[1]))
    try:
        with pytest.raises(UserError, match="is full"):
            write(demo, tmp_path / "out.xlsx")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert not list(tmp_path.iterdir())


def test_the_first_sheet_is_the_brief_with_its_quotes(town, tmp_path):
    name, sheet = next(iter(sheets_of(town, tmp_path / "out.xlsx").items()))
    assert name == "brief"
    said = [(row["text"], row["quote"] or "") for row in TABLES["brief"](town).rows]
    assert [(row[1], row[3]) for row in sheet[1:] if row[1]] == said
    assert [cell for cell in column(sheet, "Section") if cell][:2] == ["Alder Court", "Standing"]


def test_the_inputs_own_columns_keep_their_values(tmp_path):
    extras = [{"table": "007", "tags": ["=a", "b"]}, {"table": "=1+1", "tags": 10**30}]
    rows = [{"text": f"The soup was cold on day {n}.", **row} for n, row in enumerate(extras)]
    analyse(rows, domain="restaurant").write(path := tmp_path / "out.xlsx")
    with CalamineWorkbook.from_path(path) as book:
        sheet = book.get_sheet_by_name("reviews", load_merged_cells=False).to_python()
    assert column(sheet, "columns.table") == ["007", "=1+1"]
    assert column(sheet, "columns.tags") == ["=a, b", str(10**30)]
