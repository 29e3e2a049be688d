import pytest

from tests.reviews.looking import dates, read, texts

LONG = "We came for the soup and stayed for the bread, which was warm, salty and gone in a minute. "
FULL = ["business", "reviewer", "date", "stars", "text"]


@pytest.mark.parametrize(
    ("second", "count"),
    [
        (["Brine", "Ana", "2024-01-02", 5, "Great!"], 1),
        (["Brine", "Bo", "2024-01-02", 5, "Great!"], 2),
        (["Brine", "Ana", "2024-06-02", 5, "Great!"], 2),
        (["Alder", "Ana", "2024-01-02", 5, "Great!"], 2),
    ],
)
@pytest.mark.parametrize("apart", [False, True])
def test_only_the_same_review_counts_once(write, second, count, apart):
    first = ["Brine", "Ana", "2024-01-02", 5, "Great!"]
    files = [[first], [second]] if apart else [[first, second]]
    reviews = read(*(write(f"{at}.csv", [FULL, *rows]) for at, rows in enumerate(files)))
    assert (len(reviews), reviews.summary.rows) == (count, 2)


def test_people_with_no_names_count_twice(write):
    row = ["Brine", "A Google user", "2024-01-02", 5, "Great!"]
    assert len(read(write("a.csv", [FULL, row, row]))) == 2


def test_short_reviews_match_only_where_the_files_overlap(write):
    def export(name, *rows):
        return write(name, [["business", "text"], *(["Brine", text] for text in rows)])

    old = export("old.csv", "Great!", LONG, "Meh", "Fine")
    assert texts(read(old, export("new.csv", LONG, "Great!", "Great!"))) == [
        "Great!",
        LONG,
        "Meh",
        "Fine",
        "Great!",
    ]
    assert len(read(old, export("other.csv", "Great!", "Cold", "Slow"))) == 7


def test_one_review_from_two_tools(write):
    bare = write(
        "a.json",
        [{"place": "Brine", "user_id": "u1", "text": LONG + "\r\nYes", "date": "a year ago"}],
    )
    titled = write(
        "b.csv", [[*FULL, "title"], ["Brine", "Ana", "2024-01-02", 5, LONG + "\nYes", "Soup"]]
    )
    reviews = read(bare, titled)
    assert dates(reviews) == ["2024-01-02"] and reviews.summary.set_aside == {"duplicate": 1}


def test_copies_of_a_file_that_names_no_business(write):
    rows = [["text", "stars"], [LONG, 4], ["Great!", 5], ["", 3]]
    reviews = read(write("Brine.csv", rows), write("Brine (1).csv", rows))
    assert (len(reviews), len(reviews.rating_only), reviews.business.labels) == (2, 1, ["Brine"])


def test_row_numbers_are_no_identity_but_real_ids_are(write):
    def export(name, key, text):
        return write(name, [["review_id", *FULL], [key, "Brine", "Ana", "2024-01-02", 5, text]])

    assert len(read(export("a.csv", 1, "Good"), export("b.csv", 1, "Hot"))) == 2
    assert len(read(export("a.csv", 1, "Good"), export("b.csv", 7, "Good"))) == 1
    assert (
        len(
            read(
                export("a.csv", "Ch9xK2m4pQ", "Good"),
                export("b.csv", "Ch9xK2m4pQ", "Good. Edit: top"),
            )
        )
        == 1
    )
