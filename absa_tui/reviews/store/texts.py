"""The reviews' texts: put together from their columns once, then fetched and searched."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from absa_tui.reviews import limits
from absa_tui.reviews.columns.business_columns import ANONYMOUS
from absa_tui.reviews.columns.meaning import Meaning
from absa_tui.reviews.store.staging import Stage
from absa_tui.reviews.store.workspace import Workspace, literal
from absa_tui.reviews.values.text import DIRTY, MISSING, NO_TEXT, clean_text

TEXT_ROLES = ("title", "text", "liked", "disliked")
# Two exports of one review may differ in having a title, and in spacing.
_WORDING = """replace(replace(replace(
    CASE WHEN title IN (0, length(text) + 1) THEN text ELSE substr(text, title + 1) END,
    ' ', ''), chr(10), ''), chr(13), '')"""
_FETCH_ROWS, _POINT_ROWS = 4096, 100


class Measures(NamedTuple):
    """One value for each staged row. A hash of 0 means there is nothing."""

    part: NDArray[np.int32]
    key: NDArray[np.uint64]
    length: NDArray[np.int32]
    liked_length: NDArray[np.int32]
    disliked_length: NDArray[np.int32]
    wording: NDArray[np.uint64]  # of the text without its title and spacing
    review_id: NDArray[np.uint64]
    id_is_serial: NDArray[np.bool_]  # a short id may be a mere row number
    reviewer: NDArray[np.uint64]
    is_filler: NDArray[np.bool_]  # an empty row, the header again, or a row of totals


class Texts:
    """Rows are numbered in the order in which stages are added."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.count = workspace, 0
        workspace.db.create_function("clean_text", clean_text, ["VARCHAR"], "VARCHAR")
        workspace.rows(
            "CREATE TABLE store.texts (text VARCHAR, id VARCHAR, part INTEGER, title INTEGER, "
            "liked INTEGER, disliked INTEGER, reviewer UBIGINT, filler BOOLEAN)"
        )

    def add(self, stage: Stage, meaning: Meaning, compare_wording: bool) -> Measures:
        def cell(role: str, nothing: str) -> str:
            columns = [_value(stage.columns[name], nothing) for name in meaning.names(role)]
            return f"coalesce({', '.join(columns)}, NULL)" if columns else "NULL::VARCHAR"

        raw = ", ".join(f"{cell(role, NO_TEXT)} AS {role}" for role in TEXT_ROLES)
        clean = ", ".join(f"{_cleaned(r) if meaning.has(r) else r} AS {r}" for r in TEXT_ROLES)
        reviewer = "lower(trim(" + cell("reviewer", f"{MISSING}|{ANONYMOUS}") + "))"
        self.workspace.rows(f"""
            INSERT INTO store.texts
            SELECT concat_ws(chr(10), title, text, liked, disliked),
                   id, part, coalesce(length(title) + 1, 0), coalesce(length(liked), 0),
                   coalesce(length(disliked), 0), if(reviewer IS NULL, 0, hash(reviewer)), filler
            FROM (
                SELECT * REPLACE (
                    CASE WHEN NOT coalesce(starts_with(text, rtrim(title, '.… ')), false)
                         THEN title END AS title,
                    trim(liked) AS liked, trim(disliked) AS disliked)
                FROM (SELECT * REPLACE ({clean}) FROM (
                    SELECT part, {raw}, trim({cell("review_id", MISSING)}) AS id,
                           {reviewer} AS reviewer, {_is_filler(stage, meaning)} AS filler
                    FROM {stage.table})))""")
        wording = _WORDING if compare_wording else "text"
        # The key is the first eight bytes of the MD5, little-endian. Caches depend on it.
        columns = self.workspace.arrays(f"""
            SELECT part, md5_number_upper(text), length(text)::INTEGER, liked, disliked,
                   hash({wording}), if(id IS NULL, 0, hash(id))::UBIGINT,
                   coalesce(strlen(id) < 8, false), reviewer, filler
            FROM store.texts WHERE rowid >= {self.count}""")
        self.count += len(columns[0])
        return Measures(*columns)

    def fetch(self, column: str, rows: NDArray[np.int64]) -> list[str]:
        found: dict[int, str] = {}
        wanted = np.unique(rows)
        for start in range(0, len(wanted), _FETCH_ROWS):
            batch = wanted[start : start + _FETCH_ROWS].tolist()
            query = f"SELECT rowid, {column} FROM store.texts WHERE rowid"
            if batch[-1] - batch[0] < 3 * len(batch):
                query += f" BETWEEN {batch[0]} AND {batch[-1]}"
            elif len(batch) <= _POINT_ROWS:  # a list would read every text between its ends
                query = " UNION ALL ".join(f"{query} = {row}" for row in batch)
            else:
                query += f" IN ({', '.join(map(str, batch))})"
            found.update(self.workspace.rows(query))
        return [found[row] for row in rows.tolist()]

    def search(self, terms: Sequence[str]) -> NDArray[np.int64]:
        escaped = ("".join(f"\\x{{{ord(character):x}}}" for character in term) for term in terms)
        pattern = "|".join(filter(None, escaped))
        test = f"regexp_matches(text, '{pattern}', 'i')" if pattern else "false"
        return self.workspace.arrays(f"SELECT rowid FROM store.texts WHERE {test}")[0]


def _value(column: str, nothing: str) -> str:
    """Null for a cell that is blank or only stands in for a value."""
    blank = literal(rf"(?i)[\s\pZ]*({nothing})?[\s\pZ]*")
    return f"CASE WHEN NOT regexp_full_match({column}, {blank}) THEN {column} END"


def _cleaned(column: str) -> str:
    """Plain searches rule out most texts far more quickly than the pattern does."""
    return f"""CASE
        WHEN strlen({column}) > {4 * limits.REVIEW_CHARACTERS} THEN {column}
        WHEN NOT (contains({column}, '<') OR contains({column}, '_x') OR contains({column}, chr(0))
            OR contains({column}, '&') AND contains({column}, ';')
            OR strlen({column}) > length({column})) THEN {column}
        WHEN regexp_matches({column}, {literal(DIRTY)}) THEN nullif(clean_text({column}), '')
        ELSE {column} END"""


def _is_filler(stage: Stage, meaning: Meaning) -> str:
    some = list(stage.columns.items())[-3:]
    header = " AND ".join(f"{column} = {literal(name)}" for name, column in some)
    empty = " AND ".join(f"coalesce({column}, '') = ''" for column in stage.columns.values())
    texts = [stage.columns[name] for role in TEXT_ROLES for name in meaning.names(role)]
    totals = " AND ".join(
        ["regexp_full_match(c0, '(?i)(grand )?(totals?|sum|average|mean):?')"]
        + [f"coalesce({column}, '') = ''" for column in texts if column != "c0"]
    )
    if "c0" in texts:  # where "Average" is a review
        totals += " AND lower(c0) LIKE '%total%'"
    return f"coalesce({header} OR {totals}, false) OR ({empty})"
