from datetime import date, timedelta

import pytest

from absa_tui.answers.changes import changes_of, changes_table, no_changes
from absa_tui.answers.quotes import review_rows
from tests.invented import analysis_of, review

START = date(2024, 1, 1)
KIND, RUDE = "The staff were kind. <friendliness 5>", "The staff were rude. <friendliness 1>"
WIFI, VIEW = "The wifi dropped. <wifi 2>", "Great spot. <location 5>"


def history(count, sentences, stars=lambda _: 4, source=lambda _: "Google", business="Alder"):
    """A review every third day; the functions take its number."""
    return [
        review(
            business,
            *sentences(n),
            f"Stay {n:03}.",
            stars=stars(n),
            date=START + timedelta(3 * n),
            source=source(n),
        )
        for n in range(count)
    ]


def told(reviews):
    return [(one.measure, one.name, one.worse) for one in changes_of(analysis_of(reviews))]


def test_a_new_complaint_is_named_and_dated_and_nothing_else_is():
    reviews = history(200, lambda n: [KIND, VIEW, *[WIFI] * (n >= 100 and n % 4 == 0)])
    analysis = analysis_of(reviews + history(60, lambda _: [KIND], business="Birch"))

    (change,) = changes_of(analysis)

    assert (
        change.sentence == "Complaints about Wi-Fi rose from 0% to 25% of reviews since Oct 2024."
    )
    assert change.low < change.change < change.high
    assert len(review_rows(analysis, change.wanted)) == change.recent_reviews == 100
    assert changes_of(analysis, 1) == []
    (row,) = changes_table(analysis).rows
    assert (row["business"], row["attribute"], row["topic"]) == ("Alder", "facilities", "wifi")


def test_falling_stars_drag_in_no_attribute_whose_words_stayed_the_same():
    reviews = history(60, lambda n: [KIND if n < 30 else RUDE, VIEW], lambda n: 5 if n < 30 else 1)
    assert told(reviews) == [("rating", "Service", True), ("complaints", "Friendliness", True)]


def test_when_only_the_stars_moved_that_is_said_once():
    reviews = history(80, lambda _: [KIND, VIEW], lambda n: (5 if n < 40 else 3) - n % 2)
    (change,) = changes_of(analysis_of(reviews))
    assert (change.measure, change.before, change.recent) == ("stars", 4.5, 2.5)


def test_an_old_change_does_not_hide_its_end():
    found = changes_of(analysis_of(history(320, lambda n: [VIEW, *[WIFI] * (40 <= n < 260)])))
    rise, fall = (one for one in found if one.measure == "complaints")
    assert (rise.worse, rise.ongoing, fall.worse, fall.ongoing) == (True, False, False, True)
    assert rise.until < fall.since == START + timedelta(3 * 260)


def test_a_shift_towards_a_harsher_source_is_no_change():
    def harsh(n):
        return n % 10 < (2 if n < 100 else 8)

    def reviews(source):
        return history(200, lambda n: [RUDE if harsh(n) else KIND], source=source)

    assert told(reviews(lambda _: "Google"))
    assert not told(reviews(lambda n: "Yelp" if harsh(n) else "Google"))


def test_praise_that_goes_only_because_reviews_got_shorter_is_no_change():
    padding = "We came by train and left by bus, after a week of walking round the old town. " * 3
    reviews = history(200, lambda n: [VIEW, padding] * (n % 10 < (8 if n < 100 else 1)) + [KIND])
    assert not told(reviews)


@pytest.mark.parametrize(
    ("count", "words"), [(8, "too few"), (12, "drastic"), (200, "under 14% of them")]
)
def test_with_nothing_found_it_says_how_much_could_be_missed(count, words):
    assert words in no_changes(analysis_of(history(count, lambda _: [KIND])))


def test_without_dates_nothing_is_tested():
    analysis = analysis_of([review("Alder", KIND)])
    assert not changes_of(analysis)
    assert "no dates" in no_changes(analysis, 0)
