"""Every correction that the user has made, in any file and under any pack."""

import json
import sqlite3

from absa_tui.analysis.corrections.correction import Correction, Label, Swap
from absa_tui.analysis.identity import ReviewIdentity
from absa_tui.base.database import UserDatabase

# All but `start` and `text` hold JSON.
_TABLE = (
    "corrections (review TEXT, start INTEGER, pack TEXT, text TEXT, labels TEXT, incidents TEXT,"
    " own_topics TEXT, PRIMARY KEY (review, start, pack))"
)
_PUT = "REPLACE INTO corrections VALUES (?, ?, ?, ?, ?, ?, ?)"


class CorrectionStore:
    def load(self) -> list[Correction]:
        """Oldest first."""
        with DATABASE.decoding():
            return [
                _decoded(*row) for row in DATABASE.rows("SELECT * FROM corrections ORDER BY rowid")
            ]

    def swap(self, swap: Swap) -> None:
        with DATABASE.saving() as database:
            if swap.old:
                place = _encoded(swap.old)[:3]
                database.execute(
                    "DELETE FROM corrections WHERE (review, start, pack) = (?, ?, ?)", place
                )
            if swap.new:
                database.execute(_PUT, _encoded(swap.new))


def _encoded(one: Correction) -> tuple[str | int, ...]:
    review, pack = one.review.to_json(), json.dumps([one.pack, one.attributes])
    return (
        review,
        one.start,
        pack,
        one.text,
        *map(json.dumps, (one.labels, one.incidents, one.own_topics)),
    )


def _decoded(
    review: str, start: int, pack: str, text: str, labels: str, incidents: str, own_topics: str
) -> Correction:
    name, attributes = json.loads(pack)
    kinds = json.loads(incidents)
    return Correction(
        ReviewIdentity.from_json(review),
        start,
        text,
        tuple(Label(*label) for label in json.loads(labels)),
        None if kinds is None else tuple(kinds),
        name,
        tuple(attributes),
        tuple((code, tuple(scores)) for code, scores in json.loads(own_topics)),
    )


def _from_format_1(database: sqlite3.Connection) -> None:
    """It knew a review by its exact text alone, and labelled attributes."""
    rows = database.execute("SELECT * FROM corrections ORDER BY rowid").fetchall()
    database.execute("DROP TABLE corrections")
    database.execute(f"CREATE TABLE {_TABLE}")
    for key, start, text, labels, attributes in rows:
        review = ReviewIdentity(int(key, 16), None)
        labelled = tuple(Label(*label) for label in json.loads(labels))
        made = Correction(review, start, text, labelled, None, "", tuple(json.loads(attributes)))
        database.execute(_PUT, _encoded(made))


DATABASE = UserDatabase(
    "corrections.sqlite",
    holds="your corrections",
    format_version=2,
    tables=(_TABLE,),
    migrations={1: _from_format_1},
)
