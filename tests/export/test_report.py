from collections import defaultdict
from dataclasses import replace
from html.parser import HTMLParser

import pytest

from absa_tui.analysis import Selection
from absa_tui.answers.brief import brief_table
from absa_tui.answers.catalogue import TABLES
from absa_tui.answers.incidents import incidents, set_handled
from absa_tui.demo import DEMO_NOTICE
from absa_tui.export import write, write_per_site
from absa_tui.export.report import page
from absa_tui.pack import NORMS
from tests.invented import analysis_of, pack_of, review
from trainer.norms import draw_norms


class Page(HTMLParser):
    """Tags by name, quotes, and the text of each section by its id, all with plain spacing."""

    def __init__(self, path):
        super().__init__()
        self.tags, self.quotes, self._quoting = defaultdict(list), [], False
        self._texts = {"head": ""}
        self.source = path.read_text("utf-8")
        self.feed(self.source)
        self.sections = {name: " ".join(text.split()) for name, text in self._texts.items()}
        self.text = " ".join(self.sections.values())

    def handle_starttag(self, tag, attributes):
        self.tags[tag].append(dict(attributes))
        if tag == "section":
            self._texts[dict(attributes)["id"]] = ""
        elif tag == "q":
            self._quoting = True
            self.quotes.append("")
        elif tag in ("td", "th", "small"):
            self.handle_data(" ")

    def handle_endtag(self, tag):
        self._quoting &= tag != "q"

    def handle_data(self, data):
        self._texts[next(reversed(self._texts))] += data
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


def on_scale(place):
    return 1 + 4 * float(place.removesuffix("%")) / 100


def test_the_brief_opens_the_report_and_each_sites_page(town, report):
    shown = report(town)
    assert list(shown.sections)[:3] == ["head", "brief", "incidents"]
    for row in brief_table(town).rows:
        assert row["text"] in f"{shown.sections['head']} {shown.sections['brief']}"
    assert "Birch House" not in shown.sections["brief"]
    for group in range(len(town.labels)):
        top = shown.sections[f"site-{group}"].partition("Ratings Rating")[0]
        for row in brief_table(town, group).rows:
            assert not row["business"] or row["text"] in top


def test_a_sites_page_has_its_problems_dishes_staff_and_trend(town, report):
    shown = report(town)
    alder = shown.sections["site-0"]
    assert "Upkeep 50%" in alder
    assert "“worn carpet”" in alder
    assert "Pancakes 4 burnt 20 fluffy" in alder
    assert "Marta 20 wonderful" in alder
    assert shown.tags["polyline"]
    assert "Alder Court ⌂ ↑ Complaints about Wi-Fi rose" in shown.sections["changes"]


def test_incidents_are_the_open_ones_of_the_own_sites_gravest_and_newest_first(town, report):
    listed = report(town).sections["incidents"]
    order = ["the newest 3 of 5", "room 79", "room 77", "room 76", "A watch was taken"]
    assert sorted(order, key=listed.index) == order
    assert "buffet" not in listed

    set_handled(town, incidents(town, 0), 0, True)
    listed = report(town).sections["incidents"]
    set_handled(town, incidents(town, 0), 0, False)
    assert "room 79" not in listed
    assert "1 handled" in listed


def test_every_rating_that_a_review_judges_is_drawn_with_its_interval(demo, report):
    shown = report(demo)
    drawn = [(on_scale(bar["x1"]), on_scale(bar["x2"])) for bar in shown.having("line", "range")]
    for row in TABLES["ratings"](demo).rows:
        assert not row["mentions"] or pytest.approx((row["low"], row["high"]), abs=0.003) in drawn
    assert DEMO_NOTICE in shown.text
    assert "Your corrections1 applied" in shown.sections["method"]


def test_quotes_are_whole_sentences_with_highlights(town, report):
    shown = report(town)
    assert shown.quotes
    assert set(shown.quotes) <= {row["text"] for row in TABLES["sentences"](town).rows}
    assert '<mark class="target">carpet</mark> in our room was <mark class="bad">worn<' in (
        shown.source
    )


def test_statistics_stay_in_the_method(town, report):
    sections = report(town).sections
    plain = " ".join(text for name, text in sections.items() if name not in ("head", "method"))
    for term in ("95%", "interval", "paper", "borrowed", "false-discovery", "bootstrap"):
        assert term not in plain.lower()


def test_text_stays_text_and_nothing_is_fetched(awkward, report):
    shown = report(awkward)
    assert "<script>alert(1)</script>" in shown.text
    assert "broken.json" in shown.text
    assert not shown.tags.keys() & {"script", "link", "img", "iframe", "object"}
    assert {link["href"] for link in shown.tags["a"]} <= {f"#{name}" for name in shown.sections}
    for unwanted in ("url(", "@import", "\x1b", "nan"):
        assert unwanted not in shown.source


def test_a_quote_that_looks_like_markup_is_shown_as_written(report):
    said = 'A rat ran under <Script>the "bed" & {{ \x1b out.'
    shown = report(analysis_of([review("Alder Court", f"{said} <!pests>")]))
    assert set(shown.quotes) == {said.replace("\x1b", " ")}


def test_the_report_follows_the_selection(demo, report):
    selection = Selection(where=(("business", "The Tipsy Heron"),), group_by="source")
    shown = report(demo.selecting(selection))
    assert selection.describe() in shown.text
    assert "Burger Zeppelin" not in shown.text


def test_among_many_the_own_sites_and_the_largest_get_a_page(demo, report, monkeypatch):
    own = set(demo.own.nonzero()[0])
    monkeypatch.setattr(page, "PAGES", len(own) + 1)
    shown = report(demo)
    largest_rival = (demo.ratings.reviews * ~demo.own).argmax()
    pages = {section["id"] for section in shown.having("section", "site")}
    assert pages == {f"site-{group}" for group in (*own, largest_rival)}
    assert all(label in shown.sections["league"] for label in demo.labels)


def test_a_sites_own_report_has_its_rivals_average_and_none_of_their_words(town, tmp_path):
    shown = Page(write_per_site(town, tmp_path, "html")[0])
    assert "Upkeep: 40 of 80 reviews complain (50%, rivals 0%)" in shown.sections["brief"]
    assert not any(other in shown.source for other in (*town.labels[1:], "buffet"))
    location = town.ratings.corrected[1:, town.attributes.index("location")].mean()
    marks = [on_scale(line["x1"]) for line in shown.having("line", "peers")]
    assert pytest.approx(location, abs=0.003) in marks


def test_a_site_with_nothing_scored_is_told_so(awkward, tmp_path):
    paths = dict(zip(awkward.labels, write_per_site(awkward, tmp_path, ".html"), strict=True))
    assert "None of its reviews has been scored" in Page(paths["Sólo"]).text


def test_a_lone_business_is_held_against_the_norms(report):
    def stays(name, score):
        return [review(name, f"Night {n} in the room. <condition {score}>") for n in range(20)]

    others = analysis_of([stay for number in range(40) for stay in stays(f"Inn {number}", 5)])
    norms, pack = draw_norms(others, others.reviews.source), pack_of("hotel")
    pack = replace(pack, files={**pack.files, NORMS: norms.to_json()})
    shown = report(analysis_of(stays("Alder Court", 1), pack=pack))
    assert "league" not in shown.sections
    assert "worse than 95% of hotels 100%" in shown.sections["site-0"]
    assert "800 reviews of 40 hotels" in shown.sections["site-0"]


def test_a_period_with_few_reviews_does_not_end_the_trend(report):
    days = ["2023-05-01"] * 20 + ["2024-05-01"] * 20 + ["2025-01-02"]
    stays = [review("Alder", f"Bed {n} is hard. <bed 2>", date=day) for n, day in enumerate(days)]
    assert "2023 to 2024, with" in report(analysis_of(stays)).sections["site-0"]
