"""What the user changes: sentences, columns, sites and files written."""

import csv
import re

from absa_tui.analysis import CorrectionStore


async def test_a_correction_changes_ratings_outlives_a_restart_and_undoes(
    using, made_up, reviews_file
):
    async with using(reviews_file) as user:
        await user.press("down", "enter", "e", "1", "enter")
        assert re.search(r"food +▼1 +✎ +A superb soup", user.sees)
        await user.press("e", "space", "down", "0", "enter")
        assert [c.labels for c in CorrectionStore().load()] == [(("service", 0, None),)]
        await user.press("u")
        assert [c.labels for c in CorrectionStore().load()] == [(("food", 1, None),)]
        await user.press("1")
        assert "3.0?" in user.row("Lucky")
    async with using(reviews_file) as user:
        assert "3.0?" in user.row("Lucky")
        await user.press("down", "enter", "enter", "e", "r")
        assert re.search(r"food +▲5 +90% +A superb soup", user.sees)
        assert CorrectionStore().load() == []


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
        assert "3.50★" in await user.press("enter")
    async with using(path) as user:
        assert "3.50★" in user.sees


async def test_a_column_is_changed_and_the_choice_forgotten(user):
    await user.press("9", "enter", "down", "down", "enter")
    await user.type("city")
    assert "1 Northby" in await user.press("enter", "s")
    assert "as you chose" in await user.press("9")
    assert "1 Alder" in await user.press("enter", "r")


async def test_sites_merge_and_split(user):
    await user.press("9", "s", "enter", "tab", "down", "tab", "enter")
    await user.type("Orchard")
    assert re.search(r"Orchard +50 ", await user.press("enter"))
    assert "Lucky" in await user.press("9", "s", "down", "enter", "enter")
