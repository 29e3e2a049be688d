import sqlite3
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from absa_tui.analysis import Correction, CorrectionStore
from absa_tui.analysis.corrections import DATABASE
from absa_tui.answers.catalogue import TABLES
from absa_tui.base.errors import UserError
from absa_tui.scoring.cache import clear_cache

ROWS = [
    {"business": "A", "text": "The soup was delicious. The waiter was rude."},
    {"business": "B", "text": "The bread was stale."},
]


def labels(analysis):
    rows = TABLES["sentences"](analysis).rows
    return [[(one["attribute"], one["score"]) for one in row["attributes"]] for row in rows]


def test_a_correction_changes_one_sentence_and_outlives_the_cache(analysed):
    before = analysed(ROWS)
    correction = before.scored.correction(1, [("price", 5), ("ambiance", 0)])
    CorrectionStore().put(correction)
    clear_cache()
    after = analysed(ROWS)
    assert labels(after) == [
        labels(before)[0],
        [("price", 5), ("ambiance", None)],
        labels(before)[2],
    ]
    ratings = {(row["business"], row["attribute"]): row for row in TABLES["ratings"](after).rows}
    assert ratings["A", "price"]["mentioned"] == 5
    assert ratings["A", "service"]["mentions"] == ratings["A", "ambiance"]["mentions"] == 0

    CorrectionStore().remove(correction)
    assert labels(analysed(ROWS)) == labels(before)


def test_a_correction_made_under_another_split_finds_its_sentence(analysed):
    analysis = analysed(ROWS)
    made = analysis.scored.correction(1, [])
    shifted = replace(made, start=made.start - 3, text="s. The waiter was")
    assert labels(analysis.correcting([shifted]))[:2] == [labels(analysis)[0], []]


def test_corrections_do_not_cross_to_another_domain(analysed):
    hotel = labels(analysed(ROWS, domain="hotel"))
    CorrectionStore().put(analysed(ROWS).scored.correction(0, [("price", 1)]))
    assert labels(analysed(ROWS, domain="hotel")) == hotel


def test_two_writers_lose_nothing():
    made = [Correction(2**64 - 1 - n, 0, "Fine.", (("food", 3),), ("food",)) for n in range(20)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda correction: CorrectionStore().put(correction), made))
    assert set(CorrectionStore().load()) == set(made)


def test_format_1_opens_and_a_newer_one_is_left_alone():
    store = CorrectionStore()
    DATABASE.path.parent.mkdir()
    database = sqlite3.connect(DATABASE.path)
    database.executescript("""
        CREATE TABLE corrections (review, start, text, labels, scheme, PRIMARY KEY (review, start));
        INSERT INTO corrections VALUES ('00000000000000ff', 4, 'Meh.', '[["food", 2]]', '["food"]');
        PRAGMA user_version = 1;""")
    assert store.load() == [Correction(255, 4, "Meh.", (("food", 2),), ("food",))]
    database.executescript("PRAGMA user_version = 2")
    database.close()
    with pytest.raises(UserError, match="newer absa-tui"):
        store.load()


def test_corrections_in_several_reviews_leave_those_between_alone(analysed):
    analysis = analysed(
        [{"business": "A", "text": f"Soup {n} was cold. Nice staff."} for n in range(5)]
    )
    expected = labels(analysis)
    for sentence in (0, 3, 9):
        expected[sentence] = [("price", 1), ("location", 2)]
    made = [analysis.scored.correction(n, [("price", 1), ("location", 2)]) for n in (9, 0, 3)]
    assert labels(analysis.correcting(made)) == expected
