"""The report as Chromium lays it out: on a desk, on a phone and on paper."""

import io
import os
import shutil

import pytest
from playwright.sync_api import sync_playwright
from pypdf import PdfReader

from absa_tui.export import write, write_per_site

CHROMIUM = os.environ.get("ABSA_CHROMIUM") or shutil.which("chromium")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH, or ABSA_CHROMIUM")

DESK, PHONE, SMALL_PHONE = 1280, 390, 320
# Each piece of text that is drawn: its words, its size, and its edges.
TEXTS = """() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
    while (walker.nextNode()) {
        const node = walker.currentNode, range = document.createRange();
        range.selectNodeContents(node);
        const {left, right, width} = range.getBoundingClientRect();
        const size = parseFloat(getComputedStyle(node.parentElement).fontSize);
        if (width && node.data.trim()) found.push({text: node.data, size, left, right});
    }
    return found;
}"""


@pytest.fixture(scope="module")
def tab():
    with sync_playwright() as driver:
        no_hosts = "--host-resolver-rules=MAP * ~NOTFOUND"
        browser = driver.chromium.launch(executable_path=CHROMIUM, args=[no_hosts])
        yield browser.new_page(offline=True)
        browser.close()


@pytest.fixture(scope="module")
def reports(town, tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    write(town, folder / "all.html")
    return {"all": folder / "all.html", "site": write_per_site(town, folder, "html")[0]}


def show(tab, path, width):
    tab.set_viewport_size({"width": width, "height": 800})
    tab.goto(path.as_uri())


@pytest.mark.parametrize("width", [DESK, PHONE, SMALL_PHONE])
@pytest.mark.parametrize("name", ["all", "site"])
def test_every_word_is_on_the_screen_and_large_enough(tab, reports, name, width):
    show(tab, reports[name], width)
    texts = tab.evaluate(TEXTS)
    assert len(texts) > 100
    assert [one for one in texts if one["left"] < 0 or one["right"] > width] == []
    assert [one for one in texts if one["size"] < 10] == []
    assert tab.evaluate("document.documentElement.scrollWidth") == width


def test_on_a_phone_each_rating_in_the_ranking_carries_its_heading(tab, reports, town):
    show(tab, reports["all"], PHONE)
    headings = tab.locator(".league tbody tr:first-child .cell").evaluate_all(
        "cells => cells.map(cell => getComputedStyle(cell, '::before').content)"
    )
    assert [heading.strip('" ').lower() for heading in headings] == list(town.attributes)


def test_the_report_asks_for_nothing_but_itself(tab, reports):
    asked = []
    tab.on("request", lambda request: asked.append(request.url))
    show(tab, reports["all"], DESK)
    assert asked == [reports["all"].as_uri()]


@pytest.mark.parametrize("name", ["all", "site"])
def test_it_prints_the_brief_first_and_then_the_incidents(tab, reports, name):
    show(tab, reports[name], DESK)
    pages = PdfReader(io.BytesIO(tab.pdf(format="A4"))).pages
    texts = ["".join(page.extract_text().split()) for page in pages]
    assert "40of80reviewscomplain" in texts[0]
    assert "bedbugsinroom79" in texts[0]
    order = ["LATELY", "thenewest3of5", "Whatchanged", "Problems", "Method"]
    assert sorted(order, key="".join(texts).index) == order
