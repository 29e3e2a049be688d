from collections import defaultdict
from html.parser import HTMLParser

import pytest

from absa_tui.analysis import Selection
from absa_tui.answers.catalogue import TABLES
from absa_tui.demo import DEMO_NOTICE
from absa_tui.export import write, write_per_site
from absa_tui.export.report import page


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text, self.quotes, self._quoting = defaultdict(list), "", [], False
        self.source = path.read_text("utf-8")
        self.feed(self.source)

    def handle_starttag(self, tag, attributes):
        self.tags[tag].append(dict(attributes))
        if tag == "q":
            self._quoting = True
            self.quotes.append("")

    def handle_endtag(self, tag):
        self._quoting &= tag != "q"

    def handle_data(self, data):
        self.text += data
        if self._quoting:
            self.quotes[-1] += data

    def having(self, tag, style):
        return [found for found in self.tags[tag] if style in found.get("class", "").split()]


@pytest.fixture
def report(tmp_path):
    def make(analysis):
        write(analysis, tmp_path / "report.html")
        return Page(tmp_path / "report.html")

    return make


def test_the_report_draws_every_rating_with_its_interval(demo, report):
    shown = report(demo)
    bars = [(bar["x1"], bar["x2"]) for bar in shown.having("line", "bar")]
    drawn = [tuple(1 + 4 * float(x[:-1]) / 100 for x in bar) for bar in bars]
    for row in TABLES["ratings"](demo).rows:
        assert pytest.approx((row["low"], row["high"]), abs=0.003) in drawn
    assert len(shown.having("section", "business")) == len(demo.labels)
    assert shown.tags["polyline"]
    assert DEMO_NOTICE in shown.text


def test_quotes_are_whole_sentences_with_highlights(demo, report):
    shown = report(demo)
    assert shown.quotes
    assert set(shown.quotes) <= {row["text"] for row in TABLES["sentences"](demo).rows}
    assert len(shown.having("mark", "target")) > len(demo.labels)  # more than the keys hold


def test_text_stays_text_and_nothing_is_fetched(awkward, report):
    shown = report(awkward)
    assert "<script>alert(1)</script>" in shown.text
    assert "{{ 7 * 7 }}" in shown.text
    assert "broken.json" in shown.text
    assert not shown.tags.keys() & {"script", "link", "img", "iframe", "object"}
    assert all(link["href"].startswith("#") for link in shown.tags["a"])
    for unwanted in ("url(", "@import", "\x1b", "nan"):
        assert unwanted not in shown.source


def test_the_report_follows_the_selection(demo, report):
    selection = Selection(where=(("business", "The Tipsy Heron"),), group_by="source")
    shown = report(demo.selecting(selection))
    assert selection.describe() in shown.text
    assert "Burger Zeppelin" not in shown.text


def test_among_many_only_the_largest_get_a_page(demo, report, monkeypatch):
    monkeypatch.setattr(page, "DETAILED", 2)
    shown = report(demo)
    largest = {f"b{group}" for group in demo.ratings.reviews.argsort()[-2:]}
    assert {section["id"] for section in shown.having("section", "business")} == largest
    assert all(label in shown.text for label in demo.labels)
    assert "--per-site" in shown.text


def test_a_sites_report_has_its_peers_average_and_none_of_their_words(demo, tmp_path):
    paths = write_per_site(demo, tmp_path, "html")
    label, shown = demo.labels[0], Page(paths[0])
    own = {row["text"] for row in TABLES["sentences"](demo).rows if row["business"] == label}
    assert shown.quotes
    assert set(shown.quotes) <= own
    assert not any(other in shown.text for other in demo.labels[1:])
    marks = [1 + 4 * float(line["x1"][:-1]) / 100 for line in shown.having("line", "peers")]
    others = demo.ratings.corrected[1:].mean(axis=0)
    assert marks[: len(others)] == pytest.approx(others, abs=0.003)


def test_a_site_with_nothing_scored_is_told_so(awkward, tmp_path):
    paths = dict(zip(awkward.labels, write_per_site(awkward, tmp_path, ".html"), strict=True))
    assert "None of its reviews could be scored" in Page(paths["Sólo"]).text
