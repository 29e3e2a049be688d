import pytest

from absa_tui.answers.quotes import QuoteFilter, find_quotes, highlights, quotes, quotes_table
from absa_tui.answers.search import Search
from tests.invented import analysis_of, review

TEXTS = [
    "The WiFi was slow.",
    "No wi-fi upstairs.",
    "Free wi fi.",
    "The internet (all of it) was down.",
    "They told me at the door.",
    "Extra tea was good, but cold.",
]


@pytest.fixture(scope="module")
def analysis():
    return analysis_of([review("A", "We came in May.", text) for text in TEXTS])


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("wifi", [0, 1, 2]),
        ("Wi-Fi", [0, 1, 2]),
        ('"wi-fi"', [1]),
        ("wifi, internet", [0, 1, 2, 3]),
        ("slow | down OR door", [0, 3, 4]),
        ('cheap, "good, but"', [5]),
        ("(all", [3]),
        ("meat, rate", []),
        (" , ", []),
    ],
)
def test_a_search_finds_its_alternatives_in_any_spelling(analysis, typed, expected):
    found = find_quotes(analysis, QuoteFilter(search=typed, unlabelled=True))
    assert [row["text"] for row in quotes_table(analysis, found).rows] == [
        TEXTS[n] for n in expected
    ]


def test_matches_and_opinions_are_highlighted_in_place():
    assert Search("wifi").spans("İyi Wi-Fi") == [(4, 9)]
    analysis = analysis_of([review("A", "{Good} [bed], {slow} [wifi]. <bed 4> <wifi 2>")])
    (quote,) = quotes(analysis, [0])
    shown = {(quote.text[slice(*place)], score) for place, score in highlights(quote.sentence)}
    assert shown == {("Good", 4), ("bed", None), ("slow", 2), ("wifi", None)}
    assert len(list(highlights(quote.sentence, analysis.scheme.topic_index("wifi")))) == 2
