"""The computations behind the tabs that the screens alone use."""

from datetime import date

import pytest

import absa_tui.analysis
from absa_tui.analysis import Analysis
from absa_tui.answers.over_time import describe_days, parse_days
from absa_tui.answers.quotes import QuoteFilter, find_quotes
from absa_tui.reviews import read_reviews


@pytest.fixture
def analysis_of(made_up, write_reviews):
    def analyse(texts):
        reviews = read_reviews([write_reviews([[text] for text in texts], header=["text"])])
        return Analysis(made_up(reviews, absa_tui.analysis.choose_pack(reviews, None)))

    return analyse


def test_a_search_that_stops_early_gives_the_start_of_the_full_answer(analysis_of, monkeypatch):
    monkeypatch.setattr("absa_tui.answers.quotes._CANDIDATES_AT_ONCE", 8)
    analysis = analysis_of(
        f"The soup was {'good' if n % 3 else 'cold'}. Visit {n}." for n in range(60)
    )
    wanted = QuoteFilter(search="SOUP")
    everything, first = (find_quotes(analysis, wanted, "worst", n).tolist() for n in (None, 10))
    assert everything == [2 * n for n in sorted(range(60), key=lambda n: n % 3 > 0)]
    assert 10 <= len(first) < 60
    assert first == everything[: len(first)]


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("", (None, None)),
        ("2024 Q1", (date(2024, 1, 1), date(2024, 3, 31))),
        ("2024-02", (date(2024, 2, 1), date(2024, 2, 29))),
        ("2024-02-03..", (date(2024, 2, 3), None)),
        ("..2024-02-03", (None, date(2024, 2, 3))),
    ],
)
def test_days_read_and_write_alike(text, days):
    assert parse_days(text) == days
    assert describe_days(*days) == text
