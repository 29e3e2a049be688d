"""Whole exports in the shapes that real tools give them, with invented reviews."""

import json

import pytest

from tests.reviews.looking import read, stars, texts, values

SOUP, BREAD = "The soup was warm and we liked it.", "It's a pity that the bread was stale."
ABOUT = "A small place by the water that has served lunch for years"


def test_airbnb_listings_name_the_reviews_and_are_not_reviews(write, tmp_path):
    cancelled = (
        "The host canceled this reservation 3 days before arrival. This is an automated posting."
    )
    write(
        "listings.csv",
        [
            [
                "id",
                "name",
                "description",
                "price",
                "room_type",
                "first_review",
                "review_scores_rating",
            ],
            [2818, "Garden room", ABOUT, "$259.00", "Private room", "2019-03-30", 4.89],
            [2901, "Loft", f"{ABOUT} now", "$80.00", "Entire home", "2020-04-24", 4.44],
        ],
    )
    write(
        "reviews.csv",
        [
            ["listing_id", "id", "date", "reviewer_id", "comments"],
            [2818, 11, "2023-04-01", 7, SOUP],
            [2901, 12, "2023-04-02", 8, BREAD],
            [2901, 13, "2023-04-03", 9, cancelled],
        ],
    )
    reviews = read(tmp_path)
    assert (texts(reviews), values(reviews.business)) == ([SOUP, BREAD], ["Garden room", "Loft"])
    assert values(reviews.column("tier")) == ["high", "low"]


def test_google_takeout_takes_the_name_from_the_location(write, tmp_path):
    location = {"name": "locations/77", "title": "Brine", "profile": {"description": ABOUT}}
    found = [
        {"starRating": rating, "comment": text, "name": f"accounts/1/locations/77/reviews/{rating}"}
        for rating, text in (("FIVE", SOUP), ("TWO", BREAD))
    ]
    write("location-77/data.json", location)
    write("location-77/reviews.json", {"reviews": found})
    reviews = read(tmp_path)
    assert (values(reviews.business), stars(reviews)) == (["Brine", "Brine"], [5, 2])


@pytest.mark.parametrize(
    "cell",
    [
        repr([("Rated 5.0", f"RATED\n  {SOUP}"), ("Rated 2.0", f"RATED\n  {BREAD}")]),
        repr([{"text": SOUP, "rating": 5, "reply": None}, {"text": BREAD, "rating": 2}]),
        json.dumps([{"text": SOUP, "rating": 5, "reply": None}, {"text": BREAD, "rating": 2}]),
    ],
)
def test_reviews_listed_in_one_cell(write, cell):
    rows = [["Brine", "4.1/5", cell], ["Shut", "", "[]"], ["Cut", "3.0/5", cell[:30]]]
    reviews = read(write("a.csv", [["name", "rate", "reviews_list"], *rows, rows[0]]))
    assert (texts(reviews), stars(reviews)) == ([SOUP, BREAD], [5, 2])
    assert reviews.business.labels == ["Brine"]
    assert reviews.summary.set_aside == {"duplicate": 2, "row does not fit the header": 1}


def test_a_list_of_words_is_not_a_list_of_reviews(write):
    rows = [["description", "tokenized_review"], [SOUP, SOUP.split()], [BREAD, BREAD.split()]]
    assert texts(read(write("a.csv", rows))) == [SOUP, BREAD]


@pytest.mark.parametrize(
    "head",
    [
        [["Rate your stay", "Tell us more"], ["Response", "Open-Ended Response"]],
        [["Q1", "Q2"], ["Overall rating", "Tell us more"], ['{"ImportId":"QID1"}'] * 2],
    ],
)
def test_a_survey_tools_further_header_rows_are_not_answers(write, head):
    reviews = read(write("a.csv", [*head, [5, SOUP], [2, BREAD]]))
    assert (texts(reviews), stars(reviews)) == ([SOUP, BREAD], [5, 2])


@pytest.mark.parametrize(
    ("written", "wanted"),
    [
        ("A..B.", "AAABB"),
        ("A.A...", "AxAxxx"),  # the name is repeated, so a blank is no ditto
        (".A..", "xAxx"),
    ],
)
def test_a_name_written_once_holds_for_the_rows_below(write, written, wanted):
    rows = [[name.strip("."), f"Visit {at}"] for at, name in enumerate(written)]
    assert values(read(write("x.csv", [["Hotel", "Review"], *rows])).business) == list(wanted)


def test_reviews_side_by_side_in_numbered_columns(write):
    plain = [["name", "review1", "review2"], ["Brine", SOUP, BREAD], ["Alder Court", "Fine", ""]]
    reviews = read(write("a.csv", plain))
    assert texts(reviews) == [SOUP, BREAD, "Fine"]
    assert values(reviews.business) == ["Brine", "Brine", "Alder Court"]
    header = ["name", "rating", *(f"reviews/{n}/{key}" for n in "01" for key in ("text", "stars"))]
    reviews = read(write("b.csv", [header, ["Brine", 4.4, SOUP, 5, BREAD, 2]]))
    assert (texts(reviews), stars(reviews)) == ([SOUP, BREAD], [5, 2])


def test_the_button_that_unfolds_a_review_is_cut_off(write):
    written = ["Cold soup.More", "We waited...More", "Less Is More"]
    reviews = read(write("a.csv", [["text"], *([text] for text in written)]))
    assert texts(reviews) == ["Cold soup.", "We waited...", "Less Is More"]
