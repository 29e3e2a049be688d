from dataclasses import replace
from datetime import date

import pytest

from absa_tui.analysis import Selection
from absa_tui.analysis.options import recent_window
from absa_tui.answers.brief import brief, brief_table
from absa_tui.answers.incidents import incidents, set_handled
from absa_tui.answers.quotes import find_quotes
from absa_tui.answers.ranking import ranked
from absa_tui.base.errors import UserError
from tests.invented import analysis_of, review

BUGS = review("Alder", "We woke up with bed bugs. <!pests>", stars=1, date="2025-12-30")


def said(analysis, kind, group=None):
    sections = brief(analysis, group).sites[0].sections
    return [point.text for one in sections if one.kind == kind for point in one.points]


def test_the_brief_is_about_the_own_sites_and_else_about_all_the_weakest_first(town, hotels):
    assert [site.group for site in brief(hotels).sites] == ranked(hotels).tolist()[::-1]
    found = brief(analysis_of(town, own=["Cedar"]))
    assert [site.name for site in found.sites] == ["Cedar"]
    assert found.intro == ["120 reviews, from 8 Jan 2025 to 31 Dec 2025, against 2 rivals."]


def test_a_site_gets_its_standing_problem_strength_incident_and_news(town):
    analysis = analysis_of([*town, BUGS], own=["Alder"], recent=14)
    assert said(analysis, "standing")[0].endswith(
        "of 3 by its ratings, with 4.5 stars (rivals 4.8) from 121 reviews."
    )
    assert said(analysis, "problems")[0].startswith(
        "Upkeep: 30 of 121 reviews complain (25%, rivals"
    )
    assert said(analysis, "strength")[0].startswith("Location: 60 of 121 reviews praise it (50%")
    assert said(analysis, "incidents") == ["Pests: 1 review on 30 Dec 2025."]
    assert said(analysis, "lately") == [
        "6 new reviews since 18 Dec 2025, averaging 4.0 stars (4.5 before); one reports pests.",
    ]
    month = analysis_of([*town, BUGS], own=["Alder"], recent=30)
    assert said(month, "lately")[1].startswith("Most complained of: ")
    points = [point for one in brief(analysis).sites[0].sections for point in one.points]
    assert all(p.quote in find_quotes(analysis, p.wanted) for p in points if p.quote is not None)

    set_handled(analysis, incidents(analysis), 0, True)
    assert said(analysis, "incidents") == ["None open; 1 handled."]


def test_the_window_can_be_a_day_and_ignores_a_date_in_the_future(town):
    analysis = analysis_of([*town, review("Alder", "Fine.", stars=5, date="2205-01-01")])
    assert said(analysis, "lately", 0)[0].startswith("10 new reviews since 2 Dec 2025")
    assert said(replace(analysis, recent=date(2026, 2, 1)), "lately", 0) == [
        "No new reviews since 1 Feb 2026; the last came on 31 Dec 2025."
    ]


def test_the_window_is_a_length_or_a_first_day():
    given = [14, "14", "2 weeks", "2024-Q2", None]
    assert list(map(recent_window, given)) == [14, 14, 14, date(2024, 4, 1), None]
    with pytest.raises(UserError, match="a day or more"):
        recent_window("0 days")


def test_one_bare_review_or_none_still_gives_plain_sentences():
    analysis = analysis_of([review("Alder", "We stayed here.", date="2025-01-01")])
    texts = [row["text"] for row in brief_table(analysis).rows]
    assert "No complaint comes up in more than one review." in texts
    assert not any("nan" in text or "–" in text for text in texts)
    nothing = analysis.selecting(Selection(since=date(2026, 1, 1)))
    assert [row["text"] for row in brief_table(nothing).rows] == ["No review has been scored."]


def test_a_problem_that_began_is_rising_and_one_that_was_mended_is_none():
    def stay(name, day):
        late, is_alder = day >= 100, name == "Alder"
        wifi = day % (2 if is_alder and late else 20) == 0
        worn = day % 10 < (6 if is_alder and not late else 0) or (not is_alder and day % 10 == 1)
        return review(
            name,
            "Slow wifi. <wifi 2>" if wifi else "We came.",
            "Worn out. <condition 2>" if worn else "We slept.",
            stars=5 - wifi - worn,
            date=date.fromordinal(date(2025, 1, 1).toordinal() + day),
        )

    stays = [stay(name, day) for name in ("Alder", "Birch") for day in range(200)]
    analysis = analysis_of(stays, own=["Alder"])
    (problem,) = said(analysis, "problems")
    assert problem.startswith("Wi-Fi: 55 of 200 reviews complain (28%, rivals 5%), rising")
    assert said(analysis, "changes")[0].startswith("Complaints about Wi-Fi rose")


def test_a_cluster_takes_one_line_and_old_incidents_are_only_counted(town):
    def report(kind, day):
        return review("Alder", f"It happened on {day}. <!{kind}>", stars=1, date=day)

    reports = [report("pests", f"2025-12-{day}") for day in (12, 20, 29)]
    reports += [report("illness", "2025-03-01"), report("theft", "2020-01-01")]
    analysis = analysis_of([*town, *reports], own=["Alder", "Birch"])
    assert said(analysis, "incidents", 0) == [
        "Pests: 3 reviews from 12 Dec 2025 to 29 Dec 2025 (a cluster of 3 within 90 days).",
        "Illness: 1 review on 1 Mar 2025.",
        "1 more report is open (theft).",
    ]
    assert "3 open incident reports since 2 Dec 2025: pests at Alder." in brief(analysis).intro
