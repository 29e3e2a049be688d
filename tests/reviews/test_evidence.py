"""Columns told by their values, with a stand-in for the model that counts a few words."""

from itertools import combinations

import numpy as np
import pytest

from absa_tui.analysis import Settings, reading
from absa_tui.analysis.reading import read as read_with_model
from absa_tui.pack import BUNDLED, MANIFEST, TABLES
from absa_tui.reviews import ColumnDoubtError, Opinions, read_reviews
from absa_tui.reviews.saved.choices import layout_key
from absa_tui.reviews.saved.database import SAVED
from tests.reviews.looking import stars, texts, values

VERDICTS = ["awful", "bad", "fine", "good", "superb"]
DISHES = ["soup", "bread", "fish", "rice", "cake", "salad", "lamb", "pie"]
RANDOM = np.random.default_rng(0)
STARS = RANDOM.choice([1, 2, 3, 4, 5], 40, p=[0.15, 0.1, 0.15, 0.25, 0.35]).tolist()
TEXTS = [
    f"The {DISHES[at % 8]} and the {DISHES[at // 8]} were {VERDICTS[given - 1]} that evening."
    for at, given in enumerate(STARS)
]
SHUFFLES = [RANDOM.permutation(STARS).tolist() for _ in range(9)]
DECOY = min(SHUFFLES, key=lambda shuffled: abs(np.corrcoef(shuffled, STARS)[0, 1]))
FOOD = np.clip(STARS + RANDOM.integers(-1, 2, 40), 1, 5).tolist()
VENUES = ["Alder Court", "Brine"] * 20
BADGES = [f"Local Guide · {at + 2} reviews" for at in range(40)]
NOTES = [
    f"Booked by phone for a table beside the {DISHES[at % 8]} bar, seat {at}" for at in range(40)
]
REPLIES = [f"Thank you for your review, we are glad it was good on day {at}." for at in range(40)]
SUMMARIES = [f"The customer says in summary: {text}" for text in TEXTS]


class WordCounter:
    calls = 0

    def __call__(self, batch):
        self.calls += 1
        found = [[at for at, word in enumerate(VERDICTS, 1) if word in text] for text in batch]
        tones = [np.mean(scores) if scores else np.nan for scores in found]
        return Opinions(np.array(list(map(len, found)), float), np.array(tones))

    def is_attribute(self, subject):
        return subject in ("food", "service")


def table(columns, header=True):
    return [list(columns)] * header + list(zip(*columns.values(), strict=True))


@pytest.fixture
def read(write):
    return lambda columns, header=True: read_reviews(
        [write("Quay.csv", table(columns, header))], reader=WordCounter()
    )


@pytest.mark.parametrize("header", [True, False])
def test_meaningless_names_and_decoys(read, header):
    columns = [DECOY, BADGES, NOTES, VENUES, REPLIES, STARS, TEXTS]
    reviews = read({f"k{at}": cells for at, cells in enumerate(columns, 1)}, header)
    assert (texts(reviews), stars(reviews), values(reviews.business)) == (TEXTS, STARS, VENUES)


def test_the_bundled_model_tells_stars_from_a_decoy(write):
    path = write("a.csv", table({"k1": DECOY, "k2": NOTES, "k3": STARS, "k4": TEXTS}))
    reviews = read_with_model([path], Settings())
    assert (texts(reviews), stars(reviews)) == (TEXTS, STARS)
    assert reviews.summary.taken == [
        "a.csv: text from 'k4', stars from 'k3', business from the file's name, no date"
    ]


def test_a_name_is_only_a_hint(read):
    reviews = read({"review": BADGES, "rating": DECOY, "words": TEXTS, "verdict": STARS})
    assert (texts(reviews), stars(reviews)) == (TEXTS, STARS)


def test_a_score_that_ignores_the_texts_is_no_stars_and_that_is_said(read):
    reviews = read({"text": TEXTS, "qualityScore": DECOY})
    assert set(stars(reviews)) == {None} and "no stars" in reviews.summary.taken[0]
    assert "'qualityScore' was not taken" in reviews.summary.notes[0]


def test_plain_names_need_no_model(write):
    reader = WordCounter()
    read_reviews([write("a.csv", table({"text": TEXTS, "stars": STARS}))], reader=reader)
    assert reader.calls == 0


def test_the_ratings_that_follow_the_texts_best_are_the_stars(read):
    assert stars(read({"k1": FOOD, "k2": TEXTS, "k3": STARS})) == STARS


def test_two_that_follow_them_equally_are_asked_about(read):
    halves = {"k1": FOOD[:20] + STARS[20:], "k2": TEXTS, "k3": STARS[:20] + FOOD[20:]}
    with pytest.raises(ColumnDoubtError, match="the stars: 'k1', 'k3'"):
        read(halves)


def test_a_survey_that_counts_downwards_is_turned_round(read):
    reviews = read({"How satisfied were you?": [6 - given for given in STARS], "Why?": TEXTS})
    assert stars(reviews) == STARS and "turned round" in reviews.summary.notes[0]


def test_a_machines_summary_gives_way_to_the_guests_words(read):
    assert texts(read({"summary": SUMMARIES, "transcript": TEXTS})) == TEXTS


def test_all_open_answers_of_a_survey_are_the_text(read):
    wishes = [
        f"I wish there was more {DISHES[at % 8]} at seat {at} or near the door" for at in range(40)
    ]
    reviews = read({"How was it?": TEXTS, "What would you change?": wishes})
    assert set(texts(reviews)[0].split("\n")) == {TEXTS[0], wishes[0]}


def test_unnamed_praise_and_complaints_are_the_two_sides(read):
    bad, good = ([f"The {dish} was {word}" for dish in DISHES] for word in ("bad", "good"))
    reviews = read({"k1": bad, "k2": good})
    assert texts(reviews)[0][slice(*reviews.disliked[0])] == bad[0]


def test_descriptions_of_businesses_are_not_taken_for_reviews(read):
    names = [f"{dish.title()} Hotel" for dish in DISHES]
    with pytest.raises(ColumnDoubtError, match="the text: 'blurb'"):
        read({"hotel": names, "blurb": TEXTS[:8], "score": STARS[:8]})


def sub_ratings(reviews):
    return {name: np.nan_to_num(found).tolist() for name, found in reviews.sub_ratings.items()}


@pytest.mark.parametrize(
    "columns",
    [
        {"stars": STARS, "Food": FOOD, "true_service": FOOD, "nights": DECOY},
        {"Rate your dining experience": STARS, "Rate the food (0-4)": [n - 1 for n in FOOD]},
        {"ratings": [{"overall": s, "food": f} for s, f in zip(STARS, FOOD, strict=True)]},
        {"rating": STARS, "subratings/0/name": ["Food"] * 40, "subratings/0/value": FOOD},
    ],
)
def test_sub_ratings_from_columns(read, columns):
    reviews = read({"text": TEXTS, **columns})
    assert (stars(reviews), sub_ratings(reviews)) == (STARS, {"food": FOOD})


def test_the_rating_of_one_attribute_is_not_the_stars(read):
    reviews = read({"text": TEXTS, "food_rating": FOOD})
    assert (set(stars(reviews)), sub_ratings(reviews)) == ({None}, {"food": FOOD})


def test_sub_ratings_from_the_text_and_from_lists(write):
    written = [
        "Hot soup.\nFood: 5 | Value for money: 1",
        "NiceFood: 8/10 Service: 0/10",
        "Food: 2/5",
        "Guests: 2. We came at: 7:30. Update: 3 weeks later",
    ]
    records = [{"text": text, "rating": 4} for text in written]
    records += [
        {"text": "Aa", "rating": 4, "subratings": [{"name": "Food", "value": n}]} for n in (3, 5)
    ]
    reviews = read_reviews([write("a.json", records)])
    assert texts(reviews)[:4] == ["Hot soup.", "Nice", *written[2:]]
    assert sub_ratings(reviews) == {
        "food": [5, 4, 2, 0, 3, 5],
        "value for money": [1, 0, 0, 0, 0, 0],
        "service": [0, 1, 0, 0, 0, 0],
    }


def test_a_choice_stored_by_the_top_row_of_a_header_still_applies(write):
    top, items = ["Rate us", "", "Comments"], ["Food", "Overall", "Open-Ended Response"]
    path = write("a.csv", [top, items, *zip(FOOD, STARS, TEXTS, strict=True)])
    assert stars(read_reviews([path])) == STARS
    with SAVED.saving() as db:
        key = layout_key(["Rate us", "column 2", "Comments"])
        db.execute("INSERT INTO choices VALUES (?, 'stars', 'Rate us')", [key])
    assert stars(read_reviews([path])) == FOOD


def test_ticked_boxes_are_not_a_guests_words_and_rare_answers_are(read):
    boxes = ["Close to my home", "Good bar", "The house wine", "Easy to park"]
    ticked = [", ".join(some) for some in combinations(boxes, 2)] * 6 + boxes
    problems = [f"The {dish} came half an hour late" for dish in DISHES[:4]] + ["No"] * 36
    reviews = read(
        {
            "Why did you choose us?": ticked,
            "¿Con qué frecuencia?": [f"{n} times a year" for n in ("Two", "Six", "Ten", "Many")]
            * 10,
            "How was it?": TEXTS,
            "If anything went wrong, please describe it.": problems,
        }
    )
    assert set(texts(reviews)[1].split("\n")) == {TEXTS[1], problems[1]}
    assert reviews.business.labels == ["Quay"]


def test_long_texts_in_an_unknown_language_do_not_lose_to_labels(write):
    class EnglishOnly(WordCounter):
        def __call__(self, batch):
            amount, tone = super().__call__(batch)
            return Opinions(np.where(["keitto" in text for text in batch], np.nan, amount), tone)

    finnish = [
        f"Söimme {at} kertaa, ja keitto oli lämmintä mutta leipä oli aivan liian kuivaa meille"
        for at in range(8)
    ]
    labels = [f"A good trip for {dish}" for dish in DISHES]
    path = write("a.csv", table({"sisalto": finnish, "matka": labels}))
    assert read_reviews([path], reader=EnglishOnly()).summary.layouts[0].roles["text"] == "sisalto"


def test_a_guessed_text_without_opinions_is_warned_of(read):
    assert "'k1' was taken for the text, but" in read({"k1": NOTES, "k2": DECOY}).summary.notes[0]
    assert read({"k1": TEXTS, "k2": STARS}).summary.notes == []


def test_shared_codes_under_any_id_tell_the_business_and_expose_its_average(read):
    codes, averages = ["Hq8lZx6S"] * 20 + ["nC2VJz7K"] * 20, [3.9] * 20 + [4.2] * 20
    reviews = read({"vendorID": codes, "review": TEXTS, "rating": averages})
    assert (values(reviews.business), set(stars(reviews))) == (codes, {None})


def test_a_placeholder_in_every_row_is_no_business(read):
    reviews = read({"title": ["No Title"] * 40, "text": TEXTS})
    assert (reviews.business.labels, texts(reviews)) == (["Quay"], TEXTS)


def test_a_known_attribute_is_a_sub_rating_even_if_the_texts_ignore_it(read):
    matrix = "Specific aspects (1=Poor, 5=Excellent) [Service]"
    reviews = read({"text": TEXTS, "How would you rate the meal overall?": STARS, matrix: DECOY})
    assert (stars(reviews), sub_ratings(reviews)) == (STARS, {"service": DECOY})


def test_the_stars_said_again_are_no_sub_rating(read):
    spoken = [f"Rated {given} stars" for given in STARS]
    reviews = read({"text": TEXTS, "rating": STARS, "ratingAriaLabel": spoken})
    assert (stars(reviews), sub_ratings(reviews)) == (STARS, {})


def test_a_venues_average_is_not_the_stars_whatever_its_name(read):
    reviews = read({"text": TEXTS[:3], "rating": [10] * 3, "hotelOverallScore": [9.1] * 3})
    assert stars(reviews) == [5] * 3


def test_what_a_pack_says_sites_call_an_attribute_is_a_sub_rating(write, tmp_path, monkeypatch):
    write(f"packs/hotel/{MANIFEST}", (BUNDLED / "hotel" / MANIFEST).read_bytes())
    write(f"packs/hotel/{TABLES}", {"tables": {"sub_rating_names": {"food": ["yumminess"]}}})
    monkeypatch.setattr(reading, "BUNDLED", tmp_path / "packs")
    monkeypatch.setattr(reading, "bundled_domains", lambda: ["hotel"])
    reader = WordCounter()
    reader.is_attribute = reading.SampleReader(Settings()).is_attribute
    columns = {"text": TEXTS, "stars": STARS, "Yumminess": DECOY, "Nights": DECOY}
    reviews = read_reviews([write("a.csv", table(columns))], reader=reader)
    assert sub_ratings(reviews) == {"yumminess": DECOY}


def test_a_sites_placeholder_is_told_in_any_language(read):
    blank, stock = "Гость ничего не написал (пусто).", "Great location"
    liked, disliked = [stock] * 10 + TEXTS[10:], [blank] * 10 + NOTES[10:]
    reviews = read({"pros": liked, "cons": disliked})
    assert texts(reviews)[9:11] == [stock, f"{TEXTS[10]}\n{NOTES[10]}"]
    assert f"'{blank}' in 'cons'" in reviews.summary.notes[0]


def test_an_owners_letter_in_a_row_of_its_own_is_no_review(read):
    guest = "Dear staff, thank you for taking such good care of us."
    owner = "Dear Ann,\nGreetings from Quay. Thank you so much for staying with us."
    reviews = read({"text": [guest, owner, *TEXTS]})
    assert (texts(reviews), reviews.summary.set_aside) == ([guest, *TEXTS], {"no text": 1})


def test_a_known_site_among_unknown_ones_tells_the_source(read):
    sites = ["Google", "Stayly", "Stayly", "Bedbook"] * 10
    reviews = read({"text": TEXTS, "site": sites})
    assert (values(reviews.source), reviews.business.labels) == (sites, ["Quay"])
