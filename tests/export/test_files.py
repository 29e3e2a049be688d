import errno
import json
import shutil

import pytest

from absa_tui.analysis import Selection
from absa_tui.analysis.watch import StoredWatch
from absa_tui.answers.catalogue import TABLES
from absa_tui.answers.table import Table
from absa_tui.base.errors import UserError
from absa_tui.demo import DEMO_REVIEWS
from absa_tui.export import FORMATS, write, write_per_site
from absa_tui.export.destination import TABLE_FORMATS, file_stems, inputs_of
from absa_tui.reviews import read_reviews
from tests.invented import analysis_of, review


@pytest.mark.parametrize("link", ["symlink_to", "hardlink_to"])
def test_an_input_is_not_overwritten_through_a_link(awkward, tmp_path, link):
    (source,) = awkward.reviews.summary.inputs
    before = source.read_bytes()
    getattr(tmp_path / "out.csv", link)(source)
    for path in (source, tmp_path / "out.csv"):
        with pytest.raises(UserError, match="one of the inputs"):
            write(awkward, path)
    assert source.read_bytes() == before


def test_an_input_that_could_not_be_read_is_not_overwritten(awkward):
    ((broken, _),) = awkward.reviews.summary.skipped_files
    with pytest.raises(UserError, match="one of the inputs"):
        write(awkward, broken)


def test_a_failed_write_leaves_the_old_file_and_nothing_else(demo, tmp_path):
    def rows():
        yield {"text": "first"}
        raise OSError(errno.ENOSPC, "No space left on device")

    (path := tmp_path / "out.jsonl").write_text("old")
    with pytest.raises(UserError, match="No space left"):
        write(demo, path, Table(("text",), rows()))
    assert [found.read_text() for found in tmp_path.iterdir()] == ["old"]


def test_earlier_outputs_are_not_read_as_reviews_and_may_be_replaced(demo, tmp_path):
    small = demo.selecting(Selection(where=(("business", "The Tipsy Heron"),)))
    source = tmp_path / "input.csv"
    shutil.copy(DEMO_REVIEWS, source)
    for suffix in FORMATS:
        for name in TABLES if suffix in TABLE_FORMATS else ["ratings"]:
            write(small, tmp_path / f"{name}{suffix}", name)
    summary = read_reviews([tmp_path]).summary
    assert summary.rows == demo.reviews.summary.rows
    assert inputs_of(summary) == [source]


def test_site_names_become_safe_and_distinct():
    labels = ["a/b", "A:B", "a b 2", "../..", "", "CON", "Joe's Café", "東" * 99, "東" * 100]
    stems = file_stems(labels)
    assert stems[:7] == ["a-b", "A-B-2", "a-b-2-2", "site", "site-2", "CON-2", "Joes-Café"]
    assert stems[7:] == ["東" * 40, "東" * 40 + "-2"]


@pytest.mark.parametrize("group_by", [None, "city"])
@pytest.mark.parametrize("name", ["ratings", "priorities", "reviews", "opinions", "urgent"])
def test_the_sites_files_add_up_to_the_whole_table(demo, tmp_path, name, group_by):
    analysis = demo.selecting(Selection(group_by=group_by))
    paths = write_per_site(analysis, tmp_path / "new" / "folder", ".jsonl", name)
    shares = [path.read_text().splitlines() for path in paths]
    whole = map(json.dumps, TABLES[name](analysis).rows)
    assert sorted(line for share in shares for line in share) == sorted(whole)
    if not group_by:
        for label, share in zip(analysis.labels, shares, strict=True):
            assert {json.loads(line)["business"] for line in share} <= {label}


@pytest.mark.parametrize("suffix", [".html", ".xlsx"])
def test_the_stored_marks_are_not_read_again_for_each_site(tmp_path, monkeypatch, suffix):
    analysis = analysis_of([review(f"Inn {n}", f"Bugs in bed {n}. <!pests>") for n in range(6)])
    reads = []
    monkeypatch.setattr(StoredWatch, "handled", property(lambda _: reads.append(1) or frozenset()))
    assert len(write_per_site(analysis, tmp_path, suffix)) == 6
    assert 0 < len(reads) < 3
