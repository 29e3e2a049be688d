from dataclasses import replace
from datetime import date

import numpy as np
import pytest

from absa_tui.answers.catalogue import TABLES
from absa_tui.answers.phrases import phrases, telling_quotes
from absa_tui.answers.problems import finding, no_problems, problems, strengths
from absa_tui.answers.quotes import QuoteFilter, find_quotes, quotes
from absa_tui.answers.ranking import topic_league
from absa_tui.answers.topic_trend import topic_trend
from absa_tui.answers.topics import complained
from tests.invented import analysis_of, review


def rows_of(analysis, table):
    return {(row["business"], row["topic"]): row for row in TABLES[table](analysis).rows}


def phrases_of(*sentences, topic="condition", praised=False):
    analysis = analysis_of([review("Alder", sentence) for sentence in sentences])
    wanted = finding(analysis, 0, analysis.scheme.topic_index(topic), praised).wanted
    return phrases(analysis, wanted, 5)


def test_the_commonest_complaint_is_no_problem_where_rivals_have_more_of_it(hotels):
    (problem,) = problems(hotels, 0)
    assert problem.line == "Upkeep: 30 of 120 reviews complain (25%, others 8%), about 0.3 stars"
    assert problem.gain_low < (0.25 - 0.075) * 2 < problem.gain_high
    assert rows_of(hotels, "topics")["Alder", "size"]["complaints"] == 40
    assert [one.name for one in strengths(hotels, 0)] == ["Location"]
    assert no_problems(hotels, 1).startswith("No topic")


def test_the_tables_give_the_same_numbers_as_the_line(hotels):
    topic, ranked = (rows_of(hotels, t)["Alder", "condition"] for t in ("topics", "priorities"))
    assert topic["attribute"] == ranked["attribute"] == "rooms"
    assert topic["complaint_rate"] == ranked["complaint_rate"] == 0.25
    assert topic["peer_rate"] == ranked["peer_rate"] == pytest.approx(18 / 240)
    assert topic["low"] < 0.25 < topic["high"]
    assert (ranked["rank"], ranked["phrases"]) == (1, "worn carpet")
    assert ("Alder", "wifi") not in rows_of(hotels, "topics")


def test_own_sites_are_held_against_rivals_alone(hotels):
    marked = replace(hotels, own_marks={"Alder": True, "Cedar": True})
    rows = rows_of(marked, "topics")
    assert (rows["Alder", "condition"]["peer_rate"], rows["Alder", "size"]["peers"]) == (
        0.05,
        "rivals",
    )
    assert rows["Birch", "condition"]["peer_rate"] == pytest.approx(42 / 240)


def test_a_review_counts_once_on_each_side_and_a_three_on_neither():
    analysis = analysis_of(
        [
            review("A", "Worn. <condition 2>", "Broken. <condition 1>", "New bath. <condition 5>"),
            review("A", "Small. <size 2>", "So-so wifi. <wifi 3>", "It has beds. <bed 0>"),
            review("A", "Worn and small. <condition 2> <size 2>"),
            review("A", "Nothing to say."),
        ]
    )
    rows = rows_of(analysis, "topics")
    counts = {key[1]: (row["complaints"], row["praises"]) for key, row in rows.items()}
    assert counts == {"condition": (2, 1), "size": (2, 0), "wifi": (0, 0)}
    assert rows["A", "size"]["peer_rate"] is None
    assert complained(analysis)[0, analysis.attributes.index("rooms")] == 0.75


def test_a_few_complaints_rank_below_as_large_a_share_of_many():
    def stays(name, count, worn):
        said = ["Worn. <condition 2>"] * worn + ["Fine."] * (count - worn)
        return [review(name, one, stars=4 - ("<" in one)) for one in said]

    analysis = analysis_of(stays("Few", 8, 2) + stays("Many", 200, 50) + stays("Rest", 900, 45))
    few, many = (problems(analysis, group)[0] for group in (0, 1))
    assert few.gain < 0.6 * many.gain
    assert (few.in_doubt, many.in_doubt) == (True, False)


def test_vague_topics_are_never_ranked_and_a_weak_one_never_first():
    said = ["Awful. <overall 1> <room 1> <works 2>"] * 9 + ["Slow wifi. <wifi 2>"] * 3
    analysis = analysis_of([review("A", one, stars=2) for one in said])
    assert [one.name for one in problems(analysis, 0)] == ["Wi-Fi", "Building works"]


def test_a_topic_has_a_league_and_a_trend(hotels):
    topic = hotels.scheme.topic_index("condition")
    assert topic_league(hotels, topic) == [1, 2, 0]
    trend = topic_trend(hotels, 0, topic)
    assert trend.labels == ("2025 Q1", "2025 Q2", "2025 Q3", "2025 Q4")
    assert trend.days[-1] == (date(2025, 10, 1), date(2025, 12, 31))
    assert (trend.reviews[-1], trend.count[-1], trend.count.sum()) == (31, 8, 30)


def test_phrases_join_a_verdict_to_its_thing_however_they_were_written():
    found = phrases_of(
        "The [carpets] were old and {very worn}. <condition 2>",
        "A {worn} [carpet]. <condition 2>",
        "The [Carpet] is {worn}. <condition 2>",
        *["The [TV] {didn't work}. <condition 2>", "The [bath] was not {clean}. <condition 2>"] * 2,
        *["It is {run down and}, well. <condition 2>"] * 4,
        *["It shows its {age}. <condition 2>"] * 4,
        "A {haunted} [wardrobe]. <condition 2>",
    )
    assert found == ["worn carpet", "TV didn't work", "bath not clean", "run down"]


def test_each_of_two_verdicts_counts_for_its_own_phrase():
    found = phrases_of(
        "The [carpet] is {old and stained}. <condition 2>",
        "Our [carpet] was {dingy and stained}. <condition 2>",
    )
    assert found == ["stained carpet"]


def test_phrases_hold_no_fragment_and_no_praise_under_a_complaint():
    found = phrases_of(
        *["The [staff] could be {friendly}. <friendliness 2>"] * 2,
        *["The [staff] could be {friendlier}. <friendliness 2>"] * 2,
        *["The [staff] were {not} that. <friendliness 2>"] * 3,
        *["There was {no} [welcome]. <friendliness 2>"] * 2,
        *["The [staff] were {friendly}. <friendliness 4>"] * 9,
        topic="friendliness",
    )
    assert found == ["no welcome"]


def test_quotes_open_on_something_specific_and_recent():
    stained = "The [carpet] by the bed in room {} was {{stained}} and sticky. <clean 2>"
    analysis = analysis_of(
        [
            review("A", "{Yuck}! <clean 1>", date="2025-06-01"),
            review("A", stained.format(1), date="2019-01-01"),
            review("A", stained.format(2), stained.format(3), date="2025-05-01"),
        ]
    )
    wanted = QuoteFilter(0, scores=(1, 2))
    assert quotes(analysis, find_quotes(analysis, wanted))[-1].text == "Yuck!"
    assert [one.review for one in quotes(analysis, telling_quotes(analysis, wanted))] == [2, 1, 0]


def test_answers_do_not_depend_on_the_order_of_the_rows(town, hotels):
    shuffled = analysis_of([town[at] for at in np.random.default_rng(0).permutation(len(town))])
    for table in ("topics", "priorities", "themes"):
        assert list(TABLES[table](shuffled).rows) == list(TABLES[table](hotels).rows)
