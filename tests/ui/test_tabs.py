"""Each of the analyst's questions, asked with the keys."""

import re

from absa_tui.analysis.settings import Selection


def names(screen):
    return re.findall(r"^.\d (?:⌂ )?(\w+)  +\d+ +\d\.\d", screen, re.MULTILINE)


async def test_snapshots(user, snapshot):
    snapshot("ranking", await user.press("2", "down", "down", "left"))
    snapshot("quotes", await user.press("enter", "s"))
    snapshot("trend", await user.press("6"))


async def test_the_brief_opens_first_and_each_line_leads_to_what_is_behind_it(user):
    assert "text from 'text'" in user.sees
    assert "Birch ──" in user.sees
    await user.click("Friendliness: 24 of 49")
    league = await user.press("enter")
    assert re.search(r"1 Alder +0 +0%.*3 Birch +24 +49%▼", league, re.DOTALL)
    assert "2025 Q1" in league
    assert "24 sentences" in await user.press("enter")
    assert "Our waiter was superb." not in user.sees
    assert "Our waiter was superb." in await user.press("escape", "right", "enter", "s", "s")
    await user.press("escape", "escape")
    await user.click("Birch ──")
    assert re.search(r"Food +2\.5▼.* 49% +4\.5", await user.press("enter"))
    assert "Alder ▾" in await user.press("right")
    assert "Birch ▾" in await user.press("escape", "3")


async def test_a_lone_business_opens_on_its_own_page(using, made_up, write_reviews):
    rows = [[f"The soup was {'good' if n % 4 else 'cold'}. Visit {n}."] for n in range(20)]
    async with using(write_reviews(rows, header=["text"])) as user:
        assert re.search(r"Food +3\.5 .*●.* 25%", user.sees)
        assert "marks your own" not in user.sees
        await user.click("Food ")
        assert "Mentions only" in await user.press("i")


async def test_the_recent_window_is_set_from_the_brief(user):
    assert "illness at Birch" in user.sees
    assert "last 7 days" in await user.press("d", "enter")
    assert "illness at Birch" not in user.sees
    await user.press("d")
    await user.type("another")
    await user.press("enter")
    await user.type("2 weeks")
    assert "last 14 days" in await user.press("enter")
    assert "illness at Birch" in user.sees


async def test_ranking_sorts_finds_groups_and_lets_nobody_win_by_luck(user):
    assert names(await user.press("2")) == ["Alder", "Lucky", "Birch"]
    assert "5.0*" in user.row("Lucky")
    assert "1 more with stars only" in user.sees
    assert "100 rows: 99 scored, 1 rating without text" in user.sees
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
    screen = await user.press("2", "right", "enter")
    assert re.search(r"The soup was good\..*\n.*Taste 4/5", screen)
    assert screen.index("Visit 47.") < screen.index("Visit 46.")
    screen = await user.press("escape", "end", "left", "left", "enter", "s")
    assert "48 sentences" in screen
    assert "Our waiter was foul." in screen
    assert "fries" not in screen
    assert "Our waiter was superb." in await user.press("end")
    assert "Visit" in await user.press("enter")


async def test_quotes_filter_by_score_date_and_search(user):
    await user.press("8", "a", "v")
    await user.type("score 1")
    assert "12 sentences" in await user.press("enter")
    await user.press("d")
    await user.type("soon")
    assert "is not a date" in await user.press("enter")
    await user.press("ctrl+u")
    await user.type("2025 Q4")
    assert "2 sentences" in await user.press("enter")
    await user.press("backspace", "right", "slash")
    assert "2 sentences" in await user.type("A RAT, after-wards")
    assert sorted(user.styled(lambda style: style.reverse))[-2:] == ["a rat", "afterwards"]


async def test_keys_typed_in_a_burst_take_effect_in_order(user):
    screen = await user.type([*"8b", "enter", "slash", *"a rat", "enter", "w"])
    assert "A superb soup." in screen
    assert "3 sentences" in screen


async def test_problems_strengths_and_any_topic(user):
    screen = await user.press("2", "end", "3")
    assert re.search(r"1 Friendliness +24 +49%▼↑ .* 0% +0\.\d★", screen)
    assert "“cold fries”" in await user.press("down")
    assert re.search(r"1 Taste +48 +100%▲", await user.press("right", "right_square_bracket"))
    await user.press("slash")
    await user.type("temper")
    assert "Food temperature ▾" in await user.press("enter")


async def test_a_dish_opens_its_own_sentences(user):
    assert re.search(r"soup +50 .*fries +0 +24 .*cold", await user.press("4", "a"), re.DOTALL)
    screen = await user.press("s", "enter")
    assert "fries was" in screen
    assert "soup was" not in screen


async def test_the_planted_drop_is_listed_and_periods_compare(user):
    screen = await user.press("7", "a")
    assert re.search(r"Birch +Friendliness complaints +0% +↑ *\d+% +Dec 2024", screen)
    assert "Alder" not in screen
    assert "false-discovery" not in screen
    await user.press("enter", "6", "down", "down", "down", "equals_sign")
    assert "2024 Q4" in user.row("A  Birch")
    assert re.search("service .* ▼ lower", user.sees)
    assert re.search("food .* unclear", user.sees)
    await user.press("d", "backspace")
    assert "share reviews" in await user.press("enter")


async def test_filter_applies_shows_and_clears(using, made_up, reviews_file):
    async with using(reviews_file, selection=Selection(where=(("city", "Nowhere"),))) as user:
        assert "No review has city = Nowhere" in user.told
        await user.press("2", "f")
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
    await user.click("Ranking")
    assert "by service" in await user.click("service")
    await user.click("Birch")
    assert "Birch ▾" in await user.click("Problems")
    assert "This topic at every site" in await user.press("question_mark")
    await user.press("escape")
    await user.press("ctrl+p")
    await user.type("urgent")
    await user.press("enter")
    assert "all sick" in await user.press("down")


async def test_every_tab_copes_with_one_bare_review(using, made_up, write_reviews, faults):
    path = write_reviews([["We went there on a Tuesday"]], header=["text"])
    async with using(path, size=(160, 50)) as user:
        screens = []
        for tab in "123456789":
            screens.append(await user.press(tab))
            await user.press("enter")
    assert all("1 scored" in screen for screen in screens)
    assert all("date" in screen for screen in screens[5:7])
    assert not faults
