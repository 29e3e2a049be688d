import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

from absa_tui.base.errors import UserError
from absa_tui.reviews import Site, import_sites, load_sites, merge_sites, save_sites, split_site
from absa_tui.reviews.saved.database import SAVED
from tests.reviews.looking import read, skipped, stars, values


def test_a_business_table_gives_names_tiers_and_columns(write, tmp_path):
    def place(key, city, price):
        about = "Soup and bread are served here all day long"
        attributes = {"RestaurantsPriceRange2": price}
        return {
            "business_id": key,
            "name": "Brine",
            "city": city,
            "stars": 3.5,
            "description": about + city,
            "attributes": attributes,
        }

    write(
        "business.json",
        [place("b1", "Leith", "1"), place("b2", "Ayr", "4"), place("b3", "Oban", None)],
    )
    write("user.json", [{"user_id": "u1", "name": "Ana", "review_count": 2}])
    write(
        "review.json",
        [{"business_id": key, "stars": 5, "text": "Fine"} for key in ("b2", "b1", "b9")],
    )
    reviews = read(tmp_path)
    assert values(reviews.business) == ["Brine (Ayr)", "Brine (Leith)", "b9"]
    assert (reviews.tiers.tolist(), stars(reviews)) == ([2, 1, 0], [5, 5, 5])
    assert values(reviews.column("city")) == ["Ayr", "Leith", None]
    assert list(skipped(reviews)) == ["user.json"] and len(reviews.summary.inputs) == 2


@pytest.mark.parametrize(
    ("content", "wanted"),
    [
        ("business,place_id,text\nBrine,p1,Aa\nBrine,p2,Bb\n", ["Brine (p1)", "Brine (p2)"]),
        ("business,place_id,text\nBrine,p1,Aa\nBrine,,Bb\nOld Brine,p1,Cc\n", ["Brine"] * 3),
        (
            "business,address,text\nBrine,1 Quay,Aa\nBrine,2 Mill,Bb\n",
            ["Brine (1 Quay)", "Brine (2 Mill)"],
        ),
        ("business,text\nA &amp; B,Aa\nA & B ,Bb\na & b,Cc\n,Dd\n", ["A & B"] * 3 + ["Quay"]),
    ],
)
def test_branches(write, content, wanted):
    assert values(read(write("Quay.csv", content)).business) == wanted


def test_files_and_folders_name_the_business(write, tmp_path):
    for name in ("Alder/reviews.csv", "Brine/yelp/page-1.csv", "google/Casa.csv"):
        write(name, f"text\nSeen in {name}\n")
    write("Dune/first.txt", "Great!")
    write("Dune/second.txt", "Great!")
    reviews = read(tmp_path)
    assert values(reviews.business) == ["Alder", "Brine", "Dune", "Dune", "Casa"]
    assert values(reviews.source) == [None, "Yelp", None, None, "Google"]


def test_merged_sites_keep_their_sources(write):
    google = write("google.csv", "business,text\nBrine Leith,Aa\nAlder,Bb\n")
    yelp = write("yelp.csv", "business,text\nBrine Restaurant,Cc\n")
    table = [
        ["Name", "Site", "Region", "Own or competitor"],
        ["brine leith", "Brine", "North", "own"],
        ["Brine Restaurant", "Brine", "", ""],
        ["Alder", "", "South", "competitor"],
    ]
    import_sites(write("sites.csv", table))
    reviews = read(google, yelp)
    assert values(reviews.business) == ["Brine", "Alder", "Brine"]
    assert values(reviews.source) == ["Google", "Google", "Yelp"]
    assert values(reviews.column("region")) == ["North", "South", "North"]
    assert values(reviews.column("ownership")) == ["own", "competitor", "own"]
    merge_sites(["Brine", "Alder"], "All")
    assert read(google, yelp).business.labels == ["All"]
    split_site("All")
    assert len(read(google, yelp).business.labels) == 3


def test_a_bad_sites_table_names_the_row_and_saves_nothing(write):
    with pytest.raises(UserError, match="row 3: 'maybe'"):
        import_sites(write("sites.csv", "name,own\nAlder,yes\nBrine,maybe\n"))
    assert load_sites() == []


def test_writers_at_the_same_time_lose_nothing():
    sites = [Site(f"Place {n}", region="North") for n in range(8)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda site: save_sites([site]), sites))
    assert load_sites() == sites


def test_newer_or_damaged_saved_data_is_left_alone():
    save_sites([Site("Alder", own=True)])
    db = sqlite3.connect(SAVED.path)
    db.execute("PRAGMA user_version = 99")
    db.close()
    with pytest.raises(UserError, match="newer absa-tui"):
        save_sites([])
    SAVED.path.write_bytes(b"not a database" * 20)
    with pytest.raises(UserError, match="damaged"):
        load_sites()


@pytest.mark.parametrize(
    ("links", "source"),
    [
        ({"Google Maps link": "https://www.google.com/maps/place/Brine"}, None),
        ({"map": "https://maps.app.goo.gl/x1", "url": "https://www.yelp.com/biz/brine"}, "Yelp"),
        ({"map": "https://maps.google.co.uk/?cid=7", "tripadvisor_id": "7"}, "TripAdvisor"),
        ({"link": "https://www.google.com/maps/reviews/data=x1"}, "Google"),
    ],
)
def test_a_link_to_the_place_on_a_map_names_no_source(write, links, source):
    reviews = read(write("a.csv", [["text", *links], ["Fine soup", *links.values()]]))
    assert values(reviews.source) == [source]
