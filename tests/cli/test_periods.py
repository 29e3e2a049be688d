import pytest

from absa_tui.analysis.periods import parse_period
from absa_tui.base.errors import UserError


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("2024", "2024-01-01", "2024-12-31"),
        ("2024-02", "2024-02-01", "2024-02-29"),
        ("2024 Q3", "2024-07-01", "2024-09-30"),
        ("March 2024", "2024-03-01", "2024-03-31"),
        ("04/2024", "2024-04-01", "2024-04-30"),
        ("1 March 2024", "2024-03-01", "2024-03-01"),
        ("2023-q4..2024-01-15", "2023-10-01", "2024-01-15"),
    ],
)
def test_a_period_counts_whole(text, first, last):
    assert tuple(map(str, parse_period(text))) == (first, last)


@pytest.mark.parametrize("text", ["", "2024-13", "2024..", "2024..2023", "03/04/2024", "2024-Q5"])
def test_what_is_not_one_period_is_refused(text):
    with pytest.raises(UserError):
        parse_period(text)
