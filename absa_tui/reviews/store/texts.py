"""The reviews' texts: put together from their columns once, then fetched and searched."""

import re
from collections import defaultdict
from collections.abc import Sequence
from hashlib import md5
from itertools import count
from typing import Any, NamedTuple
from zlib import adler32, crc32

import numpy as np
from numpy.typing import NDArray

from absa_tui.reviews import limits
from absa_tui.reviews.columns.meaning import TEXT_ROLES, Meaning
from absa_tui.reviews.names import subject
from absa_tui.reviews.store.stage import Stage
from absa_tui.reviews.store.strings import Strings
from absa_tui.reviews.values.own_words import AUTOMATIC_TITLE, own_words, split_scores
from absa_tui.reviews.values.text import ANONYMOUS, MISSING, NO_TEXT
from absa_tui.reviews.workspace import Workspace, literal

TextColumn = Sequence[str]


class TextMeasures(NamedTuple):
    """One value for each staged row. A hash of 0 means there is nothing."""

    key: NDArray[np.uint64]
    wording: NDArray[np.uint64]  # of the text without its title and spacing
    length: NDArray[np.int32]
    liked_length: NDArray[np.int32]
    disliked_length: NDArray[np.int32]
    is_filler: NDArray[np.bool_]  # the header again, or a row of totals
    is_empty: NDArray[np.bool_]
    part: NDArray[np.int32]
    review_id: NDArray[np.uint64]
    id_is_serial: NDArray[np.bool_]  # a short id may be a mere row number
    reviewer: NDArray[np.uint64]


class Texts:
    """Rows are numbered in the order in which stages are added."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.texts, self.ids = Strings(workspace.file()), Strings(workspace.file())
        self.scores: dict[str, dict[int, float]] = defaultdict(dict)  # by subject and row

    def add(self, stage: Stage, meaning: Meaning) -> TextMeasures:
        """Move a stage's texts here."""

        def cell(role: str, nothing: str) -> str:
            columns = (_value(stage.columns[name], nothing) for name in meaning.names(role))
            if role == "answers":  # all count; of any other role, the first that is filled
                return f"concat_ws(chr(10), {', '.join(columns)})"
            return f"coalesce({', '.join([*columns, literal('')])})"

        roles = [role for role in TEXT_ROLES if meaning.has(role)]
        review_id = f"trim({cell('review_id', MISSING)})"
        no_text = "|".join([NO_TEXT, *map(re.escape, meaning.placeholders)])
        prose = ", ".join(cell(role, no_text) for role in roles)
        query = f"SELECT {_is_filler(stage, meaning)}, {review_id}, {prose} FROM {stage.table}"
        batches = []
        for batch in self.workspace.batches(query):
            fillers, empty, ids, *cells = zip(*batch, strict=True)
            self.ids.extend([each.encode() for each in ids])
            found = dict(zip(roles, map(_cleaned, cells), strict=True))
            parts = (found.get(role, [""] * len(batch)) for role in TEXT_ROLES)
            batches.append([*self._write(*parts), np.array(fillers), np.array(empty)])
        reviewer = f"lower(trim({cell('reviewer', f'{MISSING}|{ANONYMOUS}')}))"
        people = self.workspace.arrays(f"""
            SELECT part, if(id = '', 0, hash(id))::UBIGINT, strlen(id) BETWEEN 1 AND 7,
                   if(reviewer = '', 0, md5_number_lower(reviewer))::UBIGINT
            FROM (SELECT part, {review_id} AS id, {reviewer} AS reviewer FROM {stage.table})""")
        others = {n for role, names in meaning.columns.items() if role not in roles for n in names}
        stage.discard(set(meaning.text_names()) - others)
        return TextMeasures(*map(np.concatenate, zip(*batches, strict=True)), *people)

    def _write(
        self,
        titles: TextColumn,
        bodies: TextColumn,
        answers: TextColumn,
        liked: TextColumn,
        disliked: TextColumn,
    ) -> list[NDArray[Any]]:
        """Store some reviews, and give their keys, wordings and lengths."""
        bodies = list(map(self._without_scores, count(len(self.texts)), bodies, answers))
        if any(liked) or any(disliked):
            liked, disliked = ([cell.strip() for cell in side] for side in (liked, disliked))
            untitled: TextColumn = list(map(_lines, bodies, liked, disliked))
            titles = [
                "" if rest and AUTOMATIC_TITLE.fullmatch(title.strip()) else title
                for title, rest in zip(titles, map(_lines, liked, disliked), strict=True)
            ]
        else:
            untitled = bodies
        texts = list(map(_titled, titles, bodies, untitled)) if any(titles) else untitled
        # A longer text is set aside.
        encoded = [t.encode() if len(t) <= limits.REVIEW_CHARACTERS else b"" for t in texts]
        self.texts.extend(encoded)
        # The key is the first eight bytes of the MD5, little-endian. Caches depend on it.
        digests = b"".join([md5(text, usedforsecurity=False).digest() for text in encoded])
        keys = np.frombuffer(digests, "<u8")[::2]
        pairs = zip(untitled, texts, strict=True)
        wordings = np.array([_wording(body or whole) for body, whole in pairs], np.uint64)
        lengths = (np.fromiter(map(len, cells), np.int32) for cells in (texts, liked, disliked))
        return [keys, wordings, *lengths]

    def _without_scores(self, row: int, body: str, answers: str) -> str:
        body, scores = split_scores(_lines(body, answers) if answers else body)
        for name in filter(subject, scores):
            self.scores[subject(name)][row] = scores[name]
        return body


def _wording(text: str) -> int:
    """Two exports of one review may differ in spacing. Stored corrections depend on this hash."""
    bare = text.replace("\xa0", "").encode().translate(None, b" \t\n\r")
    return crc32(bare) << 32 | adler32(bare)


def _lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def _titled(title: str, body: str, rest: str) -> str:
    """Some sites make a title from the first words of the body."""
    return rest if body and body.startswith(title.rstrip(".… ")) else _lines(title, rest)


def _cleaned(cells: TextColumn) -> list[str]:
    most = 4 * limits.REVIEW_CHARACTERS  # markup may be most of a text
    return [own_words(cell) if len(cell) <= most else cell for cell in cells]


def _value(column: str, nothing: str) -> str:
    """Null for a cell that is blank or only stands in for a value."""
    blank = literal(rf"(?i)[\s\pZ]*({nothing})?[\s\pZ]*")
    return f"CASE WHEN NOT regexp_full_match({column}, {blank}) THEN {column} END"


def _is_filler(stage: Stage, meaning: Meaning) -> str:
    """Two values: whether a row is filler, and whether it is empty."""
    some = list(stage.columns.items())[-3:]
    header = " AND ".join(f"{column} = {literal(name)}" for name, column in some)
    empty = " AND ".join(f"coalesce({column}, '') = ''" for column in stage.columns.values())
    texts = [stage.columns[name] for name in meaning.text_names()]
    stars = [stage.columns[name] for name in meaning.names("stars")]
    totals = " AND ".join(
        ["regexp_full_match(c0, '(?i)(grand )?(totals?|sum|average|mean):?')"]
        + [f"coalesce({column}, '') = ''" for column in texts if column != "c0"]
    )
    if "c0" in texts + stars:  # where "Average" is a review, or a rating
        totals += " AND lower(c0) LIKE '%total%'"
    return f"coalesce({header} OR {totals}, false), {empty}"
