import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from hashlib import md5

import pytest

from absa_tui.analysis import Analysis, CorrectionStore, Scored
from absa_tui.analysis.corrections.store import DATABASE
from absa_tui.answers.catalogue import TABLES
from absa_tui.base.errors import UserError
from absa_tui.pack import IncidentKind, Scheme, Topic
from absa_tui.reviews import merge_sites
from absa_tui.scores import Incident, Opinion, Sentence, from_sentences
from absa_tui.scoring.cache import clear_cache

ROWS = [
    {"business": "A", "text": "The soup was delicious. The waiter was rude."},
    {"business": "B", "text": "The bread was stale."},
]
SAME_TEXT = [
    {"business": business, "reviewer": reviewer, "date": f"2025-03-0{day}", "text": "Great food!"}
    for day, (business, reviewer) in enumerate([("A", "ann"), ("B", "bob"), ("B", "cy")], 1)
]


def labels(analysis):
    rows = TABLES["sentences"](analysis).rows
    return [[(one["attribute"], one["score"]) for one in row["attributes"]] for row in rows]


def correct(analysis, sentence, **scores):
    """Store a correction that gives each attribute's first topic a score."""
    scheme = analysis.scheme
    topics = [(scheme.topics_under(scheme.attributes.index(a))[0], s) for a, s in scores.items()]
    swap = analysis.scored.correct(sentence, topics)
    CorrectionStore().swap(swap)
    return swap


def corrected_rows(analysis):
    return analysis.scores.sentences.review[sorted(analysis.scored.corrected_sentences)].tolist()


def under(analysis, **manifest):
    """The same scores, as if another pack had given them."""
    pack = replace(analysis.pack, manifest=replace(analysis.pack.manifest, **manifest))
    return Analysis(replace(analysis.scored, pack=pack, corrections=CorrectionStore().load()))


def store_format_1(text, start, sentence, labels, attributes):
    key = int.from_bytes(md5(text.encode()).digest()[:8], "little")
    DATABASE.path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(DATABASE.path)) as database, database:
        database.execute("CREATE TABLE corrections (review, start, text, labels, scheme)")
        row = f"{key:016x}", start, sentence, json.dumps(labels), json.dumps(attributes)
        database.execute("INSERT INTO corrections VALUES (?, ?, ?, ?, ?)", row)
        database.execute("PRAGMA user_version = 1")


def test_a_correction_changes_one_sentence_and_outlives_the_cache(analysed):
    before = analysed(ROWS)
    swap = correct(before, 1, price=5, ambiance=0)
    clear_cache()
    after = analysed(ROWS)
    expected = labels(before)
    expected[1] = [("price", 5), ("ambiance", None)]
    assert (labels(after), after.corrections_applied) == (expected, 1)
    ratings = {(row["business"], row["attribute"]): row for row in TABLES["ratings"](after).rows}
    assert ratings["A", "price"]["mentioned"] == 5
    assert ratings["A", "service"]["mentions"] == ratings["A", "ambiance"]["mentions"] == 0

    CorrectionStore().swap(swap.undone)
    assert labels(analysed(ROWS)) == labels(before)


@pytest.mark.parametrize("row", range(3))
def test_a_correction_stays_with_its_review_among_others_of_the_same_text(analysed, row):
    correct(analysed(SAME_TEXT), row, food=1)
    assert corrected_rows(analysed(SAME_TEXT)) == [row]
    assert corrected_rows(analysed(SAME_TEXT[::-1])) == [2 - row]
    assert corrected_rows(analysed(SAME_TEXT[:row] + SAME_TEXT[row + 1 :])) == []


def test_reviews_that_nothing_tells_apart_are_told_by_their_order(analysed):
    rows = [{"business": "A", "text": "Great food!"}] * 3
    correct(analysed(rows), 1, food=1)
    assert corrected_rows(analysed(rows)) == [1]


@pytest.mark.parametrize(
    "change",
    [
        {"title": "Our visit"},
        {"text": "The  soup was delicious.\n\nThe waiter\xa0was\trude."},
        {"text": "The soup was delicious.The waiter was rude."},
        {"business": "a", "stars": 4, "reviewer": "ann"},
    ],
)
def test_a_correction_survives_another_export(analysed, change):
    correct(analysed(ROWS), 1, price=1)
    again = analysed([ROWS[0] | change])
    assert labels(again)[-1] == [("price", 1)]
    assert again.corrections_applied == 1


def test_a_correction_survives_the_merging_of_its_site(analysed):
    correct(analysed(SAME_TEXT), 1, food=1)
    merge_sites(["A", "B"], "Both")
    assert corrected_rows(analysed(SAME_TEXT)) == [1]


def test_a_correction_made_under_another_split_finds_its_sentence(analysed):
    analysis = analysed(ROWS)
    made = analysis.scored.correct(1, []).new
    shifted = replace(made, start=made.start - 3, text="s. The waiter was")
    assert labels(analysis.correcting([shifted]))[:2] == [labels(analysis)[0], []]


def test_each_pack_keeps_its_own_correction_of_a_sentence(analysed):
    hotel = labels(analysed(ROWS, domain="hotel"))
    correct(analysed(ROWS), 0, price=1)
    assert labels(analysed(ROWS, domain="hotel")) == hotel
    correct(analysed(ROWS, domain="hotel"), 0, value=2)
    assert labels(under(analysed(ROWS), name="retrained"))[0] == [("price", 1)]
    correct(under(analysed(ROWS), name="retrained"), 0, price=3)

    assert labels(analysed(ROWS))[0] == [("price", 1)]
    assert labels(analysed(ROWS, domain="hotel"))[0] == [("value", 2)]
    assert labels(under(analysed(ROWS), name="retrained"))[0] == [("price", 3)]


def test_corrections_in_several_reviews_leave_those_between_alone(analysed):
    rows = [{"business": "A", "text": f"Soup {n} was cold. Nice staff."} for n in range(5)]
    analysis = analysed(rows)
    expected = labels(analysis)
    for sentence in (9, 0, 3):
        expected[sentence] = [("price", 1), ("location", 2)]
    with ThreadPoolExecutor(3) as pool:  # several writers lose nothing
        list(pool.map(lambda at: correct(analysis, at, price=1, location=2), (9, 0, 3)))
    assert labels(analysed(rows)) == expected


TEXT = "Cold soup, tasty pie, a rat."
SCHEME = Scheme(
    ("food", "overall"),
    (Topic("dish", "Taste", "food"), Topic("heat", "Heat", "food"), Topic("all", "All", "overall")),
    (IncidentKind("illness", "Illness"), IncidentKind("pests", "Pests")),
)
SOUP, PIE = Opinion(1, 0, 2, 0.5, (5, 9), (0, 4)), Opinion(0, 0, 4, 0.5, (17, 20), (11, 16))


@pytest.fixture
def with_topics(analysed):
    """Gives the one sentence of `TEXT`, read with topics, and its `Scored`."""
    plain = analysed([{"business": "A", "text": TEXT}])
    pack = replace(plain.pack, manifest=replace(plain.pack.manifest, scheme=SCHEME))
    scores = from_sentences([[Sentence.from_opinions(0, len(TEXT), [SOUP, PIE], [Incident(0)])]], 2)

    def read():
        scored = Scored(plain.reviews, pack, scores, CorrectionStore().load())
        return scored.scores.sentences_at([0])[0], scored

    return read


def test_a_correction_sets_topics_scores_and_incidents_and_keeps_highlights(with_topics):
    CorrectionStore().swap(with_topics()[1].correct(0, [(0, 1), (0, 5)], [1]))
    sentence, scored = with_topics()
    assert sentence.opinions == [
        replace(PIE, score=1, confidence=1),
        replace(SOUP, topic=0, score=5, confidence=1),
    ]
    assert sentence.incidents == [Incident(1)]
    rows = [list(row.values()) for row in TABLES["corrections"](Analysis(scored)).rows]
    assert rows == [[TEXT, "food", 1, "dish", "pests"], [TEXT, "food", 5, "dish", "pests"]]


def test_a_format_1_correction_scores_all_its_attributes_topics(with_topics):
    store_format_1(TEXT, 0, TEXT, [["food", 1]], SCHEME.attributes)
    stored = DATABASE.path.read_bytes()
    sentence, scored = with_topics()
    assert [(one.topic, one.score) for one in sentence.opinions] == [(1, 1), (0, 1)]
    assert sentence.incidents == [Incident(0)]
    assert DATABASE.path.read_bytes() == stored

    swap = scored.correct(0, [])
    CorrectionStore().swap(swap)
    assert CorrectionStore().load() == [swap.new]
    CorrectionStore().swap(swap.undone)
    assert with_topics()[0] == sentence


def test_a_format_1_correction_changes_one_review(analysed):
    attributes = analysed(SAME_TEXT).pack.attributes
    store_format_1("Great food!", 0, "Great food!", [["food", 1]], attributes)
    assert corrected_rows(analysed(SAME_TEXT)) == [0]


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (b"", "should hold your corrections, but is empty"),
        (b"no database" * 99, "holds your corrections, is damaged"),
        ("DROP TABLE corrections", "is damaged"),
        ("UPDATE corrections SET labels = '[['", "is damaged"),
        ("PRAGMA user_version = 99", "newer absa-tui"),
    ],
)
def test_a_database_that_cannot_be_used_says_why(analysed, harm, message):
    correct(analysed(ROWS), 0, price=1)
    if isinstance(harm, bytes):
        DATABASE.path.write_bytes(harm)
    else:
        with closing(sqlite3.connect(DATABASE.path)) as database:
            database.executescript(harm)
    with pytest.raises(UserError, match=message):
        analysed(ROWS)
