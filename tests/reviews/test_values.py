import math
from datetime import date

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from absa_tui.base.errors import UserError
from absa_tui.reviews import own_words, parse_date
from absa_tui.reviews.values.dates import read_date
from absa_tui.reviews.values.stars import group_scales, parse_rating
from absa_tui.reviews.values.text import clean_text
from absa_tui.reviews.values.tiers import parse_tier
from tests.reviews.looking import dates, read, stars, texts


def column(name, cells):
    return [["text", name], *([f"Visit {at}", cell] for at, cell in enumerate(cells))]


@pytest.mark.parametrize(
    ("cells", "wanted"),
    [
        (
            ["4", "4,5", "FIVE", "4 stars", "4/5", "Rated 3.0 out of 5,", "★★☆☆☆"],
            [4, 4.5, 5, 4, 4, 3, 2],
        ),
        (
            ["ui_bubble_rating bubble_40", "5.0 of 5 bubbles", "8/10", "90%", "1 star rating"],
            [4, 5, 4, 4.5, 1],
        ),
        (["50", "10", "35"], [5, 1, 3.5]),
        (["10", "7,5", "1", "0", "Scored 4.0"], [5, 3.75, 1, 1, 2]),
        (["100", "60", "20"], [5, 3, 1]),
        (["5", "0", "", "n/a", "-1", "3"], [5, None, None, None, None, 3]),
        (["5", "4", "3", "4", "5", "2", "1", "4", "44"], [5, 4, 3, 4, 5, 2, 1, 4, None]),
    ],
)
def test_stars(write, cells, wanted):
    assert stars(read(write("a.csv", column("rating", cells)))) == wanted


@pytest.mark.parametrize(
    ("name", "cells", "wanted"),
    [
        ("Rating (0-5)", [0, 5, 3], [1, 5, 3.4]),
        ("Overall rating (1 = poor, 7 = superb)", [1, 4, 6], [1, 3, 4.33]),
        ("How likely are you to recommend us?", [0, 10, 5], [1, 5, 3]),
        ("¿Nos recomendaría a un amigo?", [0, 10, 5], [1, 5, 3]),
        ("How satisfied were you?", [1, 4, 7] * 7, [1, 3, 5] * 7),
        ("review_score", [2, 4, 7] * 7, [1, 2, 3.5] * 7),
        ("score", [0.8, 1, 0.2], [4, 5, 1]),
        ("rating", ["Overall5", "4E+00", "Avec une note de 3,0"], [5, 4, 3]),
        ("rating", ["Poor", "Fair", "Good", "Very good", "Excellent"], [1, 2, 3, 4, 5]),
        ("rating", ["Terrible", "Poor", "Average", "Very good", "Excellent"], [1, 2, 3, 4, 5]),
        ("rating", ["Very poor", "Poor", "Fair", "Good", "Very good"], [1, 2, 3, 4, 5]),
        ("rating", ["Extremely dissatisfied", "Neither satisfied nor dissatisfied"], [1, 3]),
    ],
)
def test_a_surveys_scales_and_answers(write, name, cells, wanted):
    assert stars(read(write("a.csv", column(name, cells)))) == wanted


@pytest.mark.parametrize(
    "answers",
    [
        "Not at all likely, Not very likely, Neutral, Likely, Extremely likely",
        "Muy insatisfecho/a, Poco satisfecho/a, Ni bueno ni malo, Satisfecho/a, Muy satisfecho/a",
        "Muy mala, Mala, Regular, Buena, Muy buena",
        "Pe\u0301simo, Malo, Normal, Muy\xa0bueno, Excelente",
        "Pas du tout satisfait(e), Plutôt pas satisfait(e), Neutre, Satisfait(e), Très satisfaite",
        "Horrible, Médiocre, Moyen, Très bon, Excellent",
        "Sehr unzufrieden, Eher unzufrieden, Teils/teils, Eher zufrieden, Sehr zufrieden",
        "Ungenügend, Mangelhaft, Befriedigend, Sehr gut, Ausgezeichnet",
        "Per niente soddisfatto, Poco soddisfatto, Neutro, Soddisfatto, Molto soddisfatto",
        "Pessimo, Scarso, Nella media, Buono, Ottimo",
        "Muito improvável, Improvável, Neutro, Provável, Muito provável",
        "Péssimo, Ruim, Regular, Bom, Ótimo",
    ],
)
def test_answer_words_in_six_languages(write, answers):
    assert stars(read(write("a.csv", column("rating", answers.split(", "))))) == [1, 2, 3, 4, 5]


def test_the_answer_average_is_no_row_of_totals(write):
    path = write("a.csv", "rating,text\nExcellent,Warm soup\nPoor,Cold tea\nAverage,\nTotal,\n")
    assert read(path).summary.set_aside == {"rating without text": 1}


def test_the_scale_is_shown_and_can_be_stated(write):
    reviews = read(write("a.csv", column("Score (1-10)", ["4", "2"])))
    assert stars(reviews) == [2, 1]
    assert reviews.summary.layouts[0].stars_scale == 10 and "out of 10" in reviews.summary.notes[0]
    assert stars(read(write("b.csv", column("rating", ["4"])), stars_scale=10)) == [2]


def test_files_and_sites_with_one_header_keep_their_own_scales(write):
    ten, five = column("rating", [8, 9, 10, 4, 7]), column("rating", [5, 4, 3, 5])
    assert stars(read(write("Alder.csv", ten), write("Brine.csv", five))) == [
        4,
        4.5,
        5,
        2,
        3.5,
        5,
        4,
        3,
        5,
    ]
    rows = [
        ["text", "rating", "source"],
        *([*r, "Booking"] for r in ten[1:]),
        *([*r, "Google"] for r in five[1:]),
    ]
    assert stars(read(write("both.csv", rows))) == [4, 4.5, 5, 2, 3.5, 5, 4, 3, 5]


@pytest.mark.parametrize("size", [1, 2, 5])
def test_many_small_files_share_a_scale(size):
    numbers = np.random.default_rng(0).integers(2, 11, 300 * size).astype(float)
    assert set(group_scales(numbers, np.arange(len(numbers)) // size)) == {10}


@pytest.mark.parametrize(
    "cell",
    [
        "2024-03-25",
        "2024-03-25T23:30:00-08:00",
        "2024/3/25 1:02 PM",
        "20240325",
        "25.03.24",
        "3/25/2024",
        "25/03/2024 10:00",
        "March 25, 2024",
        "Dined on Mar 25th, 2024",
        "Reviewed: 25 March 2024",
        "25-Mar-24",
        "25 de marzo de 2024",
        "25. März 2024",
        "Mon Mar 25 10:00:00 +0000 2024",
        "45376",
        "45376,75",
        "1711360800",
        "1711360800000",
        "2024年3月25日",
        "Monday, 25 March 2024 at 09:15",
    ],
)
def test_spellings_of_one_day(cell):
    assert parse_date(cell) == date(2024, 3, 25)


def test_typed_dates():
    assert parse_date("2024") == parse_date("2024-01") == parse_date("Jan 2024") == date(2024, 1, 1)
    with pytest.raises(UserError, match="could be 2024-04-03 or 2024-03-04"):
        parse_date("03/04/2024")
    for wrong in ("soon", "2024-13-01", "2024-02-30", ""):
        with pytest.raises(UserError, match="not a date"):
            parse_date(wrong)


@given(
    st.dates(date(1995, 1, 1), date(2060, 1, 1)),
    st.sampled_from(["%d/%m/%Y", "%d %b %Y", "%B %d, %Y", "%d-%m-%y"]),
)
def test_any_day_comes_back(day, spelling):
    assert read_date(day.strftime(spelling)).dmy == day


@given(st.text("0123456789 /-.,:e+marchgo%$", max_size=24))
def test_no_cell_raises(cell):
    number, _ = parse_rating(cell)
    assert math.isnan(number) or number >= 0
    assert all(day is None or day.year > 1970 for day in read_date(cell)[:2])
    assert parse_tier(cell) in (0, 1, 2)


def test_day_and_month_order_is_decided_for_each_file(write):
    uk, us = (
        column("date", ["03/04/2024", "25/04/2024"]),
        column("date", ["03/04/2024", "04/25/2024"]),
    )
    reviews = read(write("Alder.csv", uk), write("Brine.csv", us))
    assert dates(reviews) == ["2024-04-03", "2024-04-25", "2024-03-04", "2024-04-25"]


def test_an_undecided_order_is_not_guessed(write):
    path = write("a.csv", column("date", ["03/04/2024", "05/05/2024"]))
    reviews = read(path)
    assert dates(reviews) == [None, "2024-05-05"] and "--date-order" in reviews.summary.notes[0]
    assert dates(read(path, date_order="mdy")) == ["2024-03-04", "2024-05-05"]


def test_relative_dates(write):
    path = write(
        "a.csv",
        column(
            "date", ["a month ago", "Edited 2 weeks ago", "yesterday", "3 hours ago", "a year ago"]
        ),
    )
    reviews = read(path)
    assert set(dates(reviews)) == {None} and "5 dates" in reviews.summary.notes[0]
    wanted = ["2024-02-29", "2024-03-17", "2024-03-30", "2024-03-31", "2023-03-31"]
    assert dates(read(path, as_of=date(2024, 3, 31))) == wanted
    scraped = write("b.csv", "text,date,scraped_at\nFine,2 days ago,2023-01-01T10:00:00Z\n")
    assert dates(read(scraped, as_of=date(2024, 3, 31))) == ["2022-12-30"]


def test_tiers():
    low = [
        "$",
        "€€",
        "$$ - $$$",
        "2",
        "Budget",
        "PRICE_LEVEL_MODERATE",
        "$10–20",
        "$30 and under",
        "Mid-range",
    ]
    high = ["$$$", "££££", "3.0", "Luxury", "Very expensive", "$31 to $50", "$100+", "Fine dining"]
    assert [parse_tier(cell) for cell in [*low, *high, "?", "$85"]] == [1] * 9 + [2] * 8 + [0, 0]
    assert [parse_tier(cell, nightly=True) for cell in ("$117 - $189*", "$1,200")] == [1, 2]


@pytest.mark.parametrize(
    ("raw", "clean"),
    [
        ("we&#39;re in<br><BR />fish &amp;amp; chips", "we're in\n\nfish & chips"),
        ('<p class="x">One</p><p><b>Two</b></p>', "One\nTwo"),
        ("itâ€™s a cafÃ©, didnâ\x80\x99t ð\x9f\x98\x8a", "it’s a café, didn’t 😊"),
        (
            "CAFÉ’s R&B; x &copy <3 <script> 1 < 2, né…”",
            "CAFÉ’s R&B; x &copy <3 <script> 1 < 2, né…”",
        ),
    ],
)
def test_cleaning(raw, clean):
    assert clean_text(raw) == clean


def test_a_date_in_the_future_is_set_aside_and_named(write):
    reviews = read(write("a.csv", column("date", ["2024-03-01", "2092-03-01"])))
    assert dates(reviews) == ["2024-03-01", None]
    assert "1 date ('2092-03-01') in the future" in reviews.summary.notes[0]


@pytest.mark.parametrize(
    ("raw", "own"),
    [
        ("Cold tea.\nResponse from the owner: Our tea is superb.", "Cold tea."),
        ("Cold teaResponse from the owner 2 months agoSorry", "Cold tea"),
        ("Cold tea. Management Response: Sorry.", "Cold tea."),
        ("Cold tea.\nResponse from Ana P, Manager at Brine\nSorry.", "Cold tea."),
        ("Té frío. Respuesta del propietario: Perdón", "Té frío."),
        ("(Translated by Google) Cold tea\n\n(Original)\nKalter Tee", "Cold tea"),
        ("Kalter Tee\n\n(Translated by Google)\nCold tea", "Cold tea"),
        ("The tea was cold\n\n(Translated by Google)\nDer Tee war kalt", "The tea was cold"),
        (r"Tea\u002Fcake.\r\nIt\xe2\x80\x99s cold \ud83d\ude1e", "Tea/cake.\nIt’s cold 😞"),
        ("beds were n't made, ca n't sleep", "beds weren't made, can't sleep"),
        ("No response from the owner: typical. The Manager's response: a shrug.", None),
        ("Management response was slow. Response from the staff was worse.", None),
    ],
)
def test_only_the_guests_own_words_are_kept(raw, own):
    assert own_words(raw) == (own or raw)


def test_a_title_that_the_site_made_up_is_left_out(write):
    rows = [["Very Good", "La piscina"], ["Good beds", "Quiet"], ["Superb", ""]]
    reviews = read(write("a.csv", [["title", "liked"], *rows]))
    assert texts(reviews) == ["La piscina", "Good beds\nQuiet", "Superb"]
