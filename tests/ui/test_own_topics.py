from absa_tui.analysis.own_topics import OwnTopic, load_topics, save_topics


async def test_a_search_becomes_a_topic_that_is_tuned_stored_and_deleted(
    using, made_up, reviews_file, faults
):
    async with using(reviews_file) as user:
        await user.press("8", "slash")
        await user.type("soup")
        await user.press("enter", "n")
        await user.type("Starters")
        assert "In 50 reviews: 0 with a complaint" in await user.press("enter", "enter")
        assert "needs at least one word" in await user.press("space")
        await user.press("a")
        await user.type("fries")
        assert "In 98 reviews: 24 with a complaint" in await user.press("enter")
        assert "In 48 reviews" in await user.press("space")
        assert "[ ] soup" in user.sees
        await user.press("enter")
        assert "Starters" in user.sees
        assert "24   49%" in user.row("Birch")
    (stored,) = load_topics()
    assert (stored.words, stored.crossed) == (("fries",), ("soup",))

    async with using(reviews_file) as user:
        await user.press("n", "down", "enter", "a")
        await user.type("bread")
        assert "Starters" in await user.press("enter", "enter")
        await user.press("n", "down", "enter", "d", "down", "enter")
        assert load_topics() == ()
        for tab in "3", "6", "8", "escape":
            assert "Starters" not in await user.press(tab)
    assert not faults


async def test_a_deleted_topic_is_no_longer_offered_by_the_tabs_that_showed_it(
    using, made_up, reviews_file
):
    save_topics([OwnTopic("Starters", ("soup",))])
    async with using(reviews_file) as user:
        await user.press("6", "slash")
        await user.type("Starters")
        await user.press("enter")
        assert "Starters" in await user.press("8")
        assert "Starters" not in await user.press("n", "down", "enter", "d", "down", "enter")
        assert "Starters" not in await user.press("6")
