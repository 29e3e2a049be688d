"""What the user changes: sentences, columns, sites and files written."""

import csv
import re

from absa_tui.analysis import CorrectionStore


async def test_a_correction_changes_answers_outlives_a_restart_and_undoes(
    using, made_up, reviews_file
):
    lucky_s_soup = "2", "down", "left", "left", "enter", "s", "s", "s"
    async with using(reviews_file) as user:
        await user.press(*lucky_s_soup, "e", "1", "enter")
        assert re.search(r"A superb soup.*\n.*✎ +Taste 1/5", user.sees)
        assert "1 correction applied" in user.sees
        await user.press("e", "t", "down", "enter", "a", "down", "down", "enter", "0", "i", "enter")
        await user.press("enter")
        (stored,) = CorrectionStore().load()
        assert stored.labels == (("food", 1, "temperature"), ("service", 0, "friendliness"))
        assert re.search(r"Illness.*\n.*A superb soup", await user.press("5"))
        assert "Illness" not in await user.press("u")
    async with using(reviews_file) as user:
        assert "3.0*" in await user.press("2")
        await user.press(*lucky_s_soup, "enter", "e", "r")
        assert re.search(r"A superb soup.*\n.*Taste 5/5", user.sees)
        assert CorrectionStore().load() == []


async def test_own_sites_turn_the_brief_and_are_remembered(using, made_up, reviews_file):
    async with using(reviews_file) as user:
        assert "1 ⌂ Alder" in await user.press("2", "space")
        assert "against 2 rivals" in await user.press("1")
        assert "Birch" not in user.sees
    async with using(reviews_file) as user:
        assert "⌂ Alder" in user.sees
        assert "⌂ Birch" in await user.press("space", "tab", "tab", "enter")
        assert "⌂ Alder" not in await user.press("2")


async def test_a_handled_incident_leaves_the_brief_and_stays_handled(using, made_up, reviews_file):
    async with using(reviews_file) as user:
        assert "1 open incident" in user.sees
        assert "2 open elsewhere" in await user.press("5")
        assert "✓ Illness" in await user.press("a", "space")
        assert "all sick" not in await user.press("v")
        assert "open incident" not in await user.press("1")
    async with using(reviews_file) as user:
        assert "✓ Illness" in await user.press("5", "a", "w", "escape")
        await user.press("space", "w")
        await user.type("visit 13")
        assert re.search(r"⚑ Watched term.*\n.*Visit 13", await user.press("enter"))
        assert "✓" not in user.sees


async def test_the_matches_of_a_search_are_exported(user, tmp_path):
    await user.press("8", "a", "slash")
    await user.type("a rat, sick")
    await user.press("enter", "x", "enter", "enter")
    rows = csv.DictReader((tmp_path / "reviews-sentences.csv").read_text("utf-8-sig").splitlines())
    assert {row["text"] for row in rows} == {"I saw a rat.", "We were all sick afterwards."}


async def test_export_follows_the_filter_and_asks_before_replacing(user, tmp_path, reviews_file):
    async def export(name):
        await user.press("x")
        await user.type("ratings")
        await user.press("enter")
        await user.type(name)
        return await user.press("enter")

    out = tmp_path / "out.csv"
    out.write_text("mine")
    await user.press("f", "down", "enter", "down", "down", "enter")
    assert "already there" in await export("out.csv")
    await user.press("enter", "escape")
    assert out.read_text() == "mine"
    await export("out.csv")
    await user.press("down", "enter")
    rows = csv.DictReader(out.read_text("utf-8-sig").splitlines())
    assert {row["business"] for row in rows} == {"Birch"}

    before = reviews_file.read_bytes()
    await export("reviews.csv")
    await user.press("down", "enter")
    assert reviews_file.read_bytes() == before
    assert "input" in user.told
    await user.press("x", "enter", "enter")
    assert "Birch" in (tmp_path / "reviews-report.html").read_text("utf-8")


async def test_doubt_is_asked_once_with_a_preview(using, made_up, write_reviews):
    rows = [("Alder", n % 5 + 1, 5 - n % 4, f"The soup was good. Visit {n}.") for n in range(12)]
    path = write_reviews(rows, header=("business", "stars", "rating", "text"))
    async with using(path) as user:
        assert "Which column holds the stars?" in user.sees
        assert "5 │ 4 │ 3" in user.row("rating")
        await user.type("rating")
        assert "3.5 stars" in await user.press("enter")
    async with using(path) as user:
        assert "3.5 stars" in user.sees


async def test_a_column_is_changed_and_the_choice_forgotten(user):
    await user.press("9", "enter", "down", "down", "enter")
    await user.type("city")
    assert "1 Northby" in await user.press("enter", "s", "2")
    assert "as you chose" in await user.press("9")
    assert "1 Alder" in await user.press("enter", "r", "2")


async def test_sites_merge_and_split(user):
    await user.press("9", "s", "enter", "tab", "down", "tab", "enter")
    await user.type("Orchard")
    assert re.search(r"Orchard +50 ", await user.press("enter", "2"))
    assert "Lucky" in await user.press("9", "s", "down", "enter", "enter", "2")
