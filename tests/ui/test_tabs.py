"""Each of the analyst's questions, asked with the keys."""

import re

from absa_tui.analysis.settings import Selection
from absa_tui.analysis.watch import StoredWatch


def names(screen):
    return re.findall(r"^.\d (\w+)  +\d+ +\d\.\d", screen, re.MULTILINE)


async def test_snapshots(user, snapshot):
    snapshot("ranking", await user.press("down", "down", "left"))
    snapshot("profile", await user.press("2"))
    snapshot("quotes", await user.press("enter"))
    snapshot("trend", await user.press("6"))


async def test_ranking_sorts_finds_groups_and_lets_nobody_win_by_luck(user):
    assert "5.0?" in user.row("Lucky")
    assert names(user.sees) == ["Alder", "Lucky", "Birch"]
    assert "1 more with stars only" in user.sees
    assert "99 rows: 98 scored, 1 rating without text" in user.sees
    assert names(await user.press("left", "s", "s")) == ["Birch", "Lucky", "Alder"]
    assert "by service, worst first" in user.sees
    await user.press("slash")
    assert names(await user.type("luc")) == ["Lucky"]
    assert len(names(await user.press("enter", "escape"))) == 3
    await user.press("g")
    await user.type("city")
    assert sorted(names(await user.press("enter"))) == ["Northby", "Southby"]
    assert re.search(r"Northby +50 ", user.sees)


async def test_enter_lists_whole_reviews_and_a_number_its_sentences(user):
    screen = await user.press("enter")
    assert re.search(r"food +△4 +90% +The soup was good\.", screen)
    assert screen.index("Visit 47.") < screen.index("Visit 46.")
    screen = await user.press("escape", "end", "left", "enter")
    assert "48 sentences" in screen
    assert "Our waiter was foul." in screen
    assert "fries" not in screen
    assert "Our waiter was superb." in await user.press("end")
    assert "Visit" in await user.press("enter")


async def test_quotes_filter_by_score_date_and_search(user):
    await user.press("3", "b", "enter", "v")
    await user.type("score 1")
    assert "12 sentences" in await user.press("enter")
    await user.press("d")
    await user.type("soon")
    assert "is not a date" in await user.press("enter")
    await user.press("ctrl+u")
    await user.type("2025 Q4")
    assert "2 sentences" in await user.press("enter")
    await user.press("backspace", "slash")
    assert "1 sentence" in await user.type("A RAT")
    assert user.styled(lambda style: style.reverse) == ["a rat"]
    assert "No sentence matches" in await user.type("x")


async def test_keys_typed_in_a_burst_take_effect_in_order(user):
    screen = await user.type([*"3b", "enter", "slash", *"a rat", "enter", "w"])
    assert "A superb soup." in screen
    assert "3 sentences" in screen


async def test_a_theme_opens_its_own_sentences(user):
    await user.press("end", "4")
    assert re.search(r"fries: cold .* 24", user.sees)
    screen = await user.press("enter")
    assert "24 sentences" in screen
    assert "fries was cold" in screen
    assert "waiter" not in screen


async def test_fixes_are_ranked_and_worded_as_association(user):
    screen = await user.press("end", "5")
    assert re.search(r"1 +food +\+\d\.\d\d", screen)
    assert "An association" in screen


async def test_the_planted_drop_is_listed_and_periods_compare(user):
    screen = await user.press("7")
    assert re.search(r"Birch +service +4\.\d +1\.\d +▼", screen)
    assert "Alder" not in screen
    await user.press("down", "6", "down", "down", "down", "equals_sign")
    assert "2024 Q4" in user.row("A  Birch")
    assert re.search("service .* ▼ lower", user.sees)
    assert re.search("food .* in noise", user.sees)
    await user.press("d", "backspace")
    assert "share reviews" in await user.press("enter")


async def test_urgent_follows_the_watch_list(user):
    assert "No watched term appears." in await user.press("8", "v")
    await user.press("w")
    await user.type("visit 13")
    assert "⚑ Visit 13." in await user.press("enter")
    assert "visit 13" in StoredWatch().terms


async def test_filter_applies_shows_and_clears(using, made_up, reviews_file):
    async with using(reviews_file, selection=Selection(where=(("city", "Nowhere"),))) as user:
        assert "No review has city = Nowhere" in user.told
        await user.press("f")
        await user.type("city")
        await user.press("enter")
        await user.type("south")
        screen = await user.press("enter")
        assert names(screen) == ["Birch"]
        assert "Filter: city = Southby" in screen
        assert "50 outside the filter" in screen
        await user.press("f", "down", "enter")
        await user.type("1999")
        assert "No review matches the filter" in await user.press("enter")
        assert len(names(await user.press("f", "enter"))) == 3


async def test_mouse_help_and_palette(user):
    assert "by service" in await user.click("servi")
    await user.click("Birch")
    assert "Birch ▾" in await user.click("Profile")
    assert "Read the sentences behind this rating" in await user.press("question_mark")
    await user.press("escape")
    commands = {command.title: command for command in user.app.get_system_commands(user.app.screen)}
    await commands["Is anything urgent?"].callback()
    assert "newest first" in await user.press("down")


async def test_every_tab_copes_with_one_bare_review_at_any_size(using, made_up, write_reviews):
    path = write_reviews([["We went there on a Tuesday"]], header=["text"])
    async with using(path, size=(160, 50)) as user:
        screens = []
        for tab in "123456789":
            screens.append(await user.press(tab))
            await user.press("enter")
        assert all("1 scored" in screen for screen in screens)
        assert all("no dates" in screen for screen in screens[5:7])
        await user.pilot.resize_terminal(30, 8)
        assert "Who is best" in await user.press("escape", *"234567891")
