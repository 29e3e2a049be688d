"""Column names as real sites and scrapers write them, over invented values."""

from pathlib import Path

import pytest

from absa_tui.base.errors import UserError
from absa_tui.reviews import ColumnDoubtError, forget_columns, remember_columns
from absa_tui.reviews.columns.evidence import ColumnEvidence
from absa_tui.reviews.columns.roles import find_roles
from tests.reviews.looking import read, stars, texts, values

DISHES = ["soup", "bread", "fish", "rice", "cake", "salad", "lamb"]
KINDS = {
    "venue": lambda i: ["Alder Court", "Brine", "Casa Pilar"][i // 8],
    "venues": lambda i: f"{DISHES[i % 7].title()} {['Grill', 'Yard', 'Inn', 'Loft'][i // 7]}",
    "venue_id": lambda i: f"ChIJ8x{i // 8}kq0Zt",
    "average": lambda i: ["4.3", "3.9", "4.6"][i // 8],
    "class": lambda i: str(3 + i // 8),
    "address": lambda i: f"{i // 8 + 1} Quay Street, Leith",
    "about": lambda i: f"A small place by the water that has served lunch since 19{i // 8}0",
    "text": lambda i: (
        f"The {DISHES[i % 7]} was warm and we waited {i} minutes for it, which felt fine."
    ),
    "cut": lambda i: KINDS["text"](i)[:45] + "...",
    "other": lambda i: (
        f"We came back on day {i} and had a very different evening with our friends."
    ),
    "reply": lambda i: (
        f"Thank you for your kind words, we hope to see you again in {i} days or so."
    ),
    "headline": lambda i: f"{['Great', 'Not bad for', 'Lovely'][i % 3]} {DISHES[i % 7]}",
    "bits": lambda i: DISHES[i % 7].title(),
    "stars": lambda i: str(i * 7 % 5 + 1),
    "stars2": lambda i: str(i * 3 % 4 + 1),
    "said": lambda i: f"{i * 7 % 5 + 1} stars",
    "ten": lambda i: str(2 * (i * 7 % 5 + 1)),
    "date": lambda i: f"2023-04-{i + 1:02}",
    "ago": lambda i: f"{i + 2} weeks ago",
    "month": lambda i: "March 2023",
    "unix": lambda i: str(1_680_000_000 + i * 90_000),
    "person": lambda i: f"{['Ana', 'Bo', 'Cy', 'Di', 'Ed'][i % 5]} {chr(65 + i)}.",
    "town": lambda i: f"{DISHES[i % 7].title()}ton, {chr(65 + i)}X",
    "code": lambda i: f"x{i * 7919:09}",
    "serial": str,
    "count": lambda i: str(i * 13 % 40),
    "flag": lambda i: str(i % 2),
    "url": lambda i: f"https://example.org/{i}",
    "page": lambda i: f"https://example.org/biz/{i // 8}",
    "price": lambda i: "$" * (1 + i // 8),
    "site": lambda i: ["Google", "Yelp"][i % 2],
    "device": lambda i: ["MOBILE", "OTHER"][i % 2],
    "satisfied": lambda i: ["Very dissatisfied", "Neutral", "Satisfied"][i % 3],
    "chance": lambda i: f"0.{50 + i}",
    "chain_id": lambda i: "5d0abc1234",
    "empty": lambda i: "",
}

_, *BLOCKS = Path(__file__).with_name("layouts.txt").read_text("utf-8").strip().split("\n\n")
LAYOUTS = {head.strip("[]"): " ".join(lines) for head, *lines in map(str.splitlines, BLOCKS)}


def sample_of(layout):
    columns = [column.partition(">")[0].split("=") for column in layout.split(", ")]
    return {name: [KINDS[kind](i) for i in range(24)] for name, kind in columns}


def rows_of(layout):
    sample = sample_of(layout)
    return [list(sample), *zip(*sample.values(), strict=True)]


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_roles(layout):
    wanted = {c.split(">")[1]: c.split("=")[0] for c in layout.split(", ") if ">" in c}
    meaning = find_roles(sample_of(layout), {}, ColumnEvidence(None))
    assert not meaning.doubts
    assert {r: names[0] for r, names in meaning.columns.items() if r != "address"} == wanted


@pytest.mark.parametrize(
    ("layout", "role", "candidates"),
    [
        ("text=text, comment=other", "text", {"text", "comment"}),
        ("first=text, second=other", "text", {"first", "second"}),
        ("text=text, rating=stars, score=stars2", "stars", {"rating", "score"}),
        ("text=text, hotel=venue, restaurant=bits", "business", {"hotel", "restaurant"}),
    ],
)
def test_doubt_lists_the_candidates_and_the_option(write, layout, role, candidates):
    path = write("doubt.csv", rows_of(layout))
    with pytest.raises(ColumnDoubtError, match=f"--column {role}=") as caught:
        read(path)
    assert (caught.value.role, set(caught.value.candidates)) == (role, candidates)
    assert caught.value.layout.preview[0] == list(rows_of(layout)[1])
    assert len(read(path, columns={role: min(candidates).upper()})) == 24


def test_choices_are_remembered_by_the_set_of_columns(write):
    with pytest.raises(ColumnDoubtError) as caught:
        read(write("a.csv", rows_of("text=text, comment=other")))
    remember_columns(caught.value.layout, {"text": "comment"})
    other = write("b.csv", rows_of("comment=other, text=text"))
    assert texts(read(other))[0] == KINDS["other"](0)
    assert texts(read(other, columns={"text": "text"}))[0] == KINDS["text"](0)
    forget_columns(caught.value.layout)
    with pytest.raises(ColumnDoubtError):
        read(other)


def test_an_empty_name_turns_a_role_off_and_a_wrong_one_is_refused(write):
    path = write("Quay.csv", rows_of("name=venue, stars=stars, text=text"))
    reviews = read(path, columns={"business": "", "stars": ""})
    assert (reviews.business.labels, set(stars(reviews))) == (["Quay"], {None})
    with pytest.raises(UserError, match=r"No column 'body'.*name, stars, text"):
        read(path, columns={"text": "body"})
    with pytest.raises(UserError, match="'colour' is not a role"):
        read(path, columns={"colour": "name"})


def test_columns_that_never_overlap_fill_each_other(write):
    rows = [["text", "stars", "rating"], ["Fine", "2", ""], ["Good", "", "8/10"], ["Top", "5", ""]]
    assert stars(read(write("a.csv", rows))) == [2, 4, 5]


def test_any_column_can_be_asked_for(write):
    reviews = read(write("a.csv", "text,City,stars,price\nFine,Leith,4.0,$$$\nGood,,,$\n"))
    assert values(reviews.column("city")) == ["Leith", None]
    assert values(reviews.column("STARS")) == ["4", None]
    assert values(reviews.column("tier")) == ["high", "low"]
    assert values(reviews.column("file")) == ["a.csv", "a.csv"]
    with pytest.raises(UserError, match=r"No column 'town'.*City"):
        reviews.column("town")
