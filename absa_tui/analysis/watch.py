"""What the user watches for, and which incidents they have dealt with."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from absa_tui.analysis.identity import ReviewIdentity
from absa_tui.base.database import UserDatabase
from absa_tui.base.errors import UserError
from absa_tui.base.storage import data_folder, is_stored, make_private, replacing

TERMS_FILE = "watch-list.json"
TERMS_FORMAT_VERSION = 1

HANDLED = UserDatabase(
    "handled.sqlite",
    holds="the incidents that you marked as handled",
    format_version=1,
    tables=("handled (review TEXT, subject TEXT, PRIMARY KEY (review, subject))",),
)


class Handled(NamedTuple):
    review: ReviewIdentity
    subject: str  # which of the review's incidents


class Watch:
    """Starts empty, and stores nothing."""

    def __init__(self) -> None:
        self._terms: tuple[str, ...] = ()
        self._handled: frozenset[Handled] = frozenset()

    @property
    def terms(self) -> tuple[str, ...]:
        """Whole words or phrases. A closing * allows any ending."""
        return self._terms

    def set_terms(self, terms: Iterable[str]) -> None:
        self._terms = _tidy(terms)

    @property
    def handled(self) -> frozenset[Handled]:
        return self._handled

    def set_handled(self, incident: Handled, handled: bool) -> None:
        self._handled = self._handled | {incident} if handled else self._handled - {incident}


class StoredWatch(Watch):
    """Reads and writes the user's files at every use, so that two open windows agree."""

    @property
    def terms(self) -> tuple[str, ...]:
        path = data_folder() / TERMS_FILE
        if not is_stored(path):
            return ()
        try:
            stored = json.loads(path.read_bytes())
            if stored["format_version"] > TERMS_FORMAT_VERSION:
                raise UserError(f"{path} is from a newer absa-tui. Upgrade absa-tui.")
            return _tidy(stored["terms"])
        except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
            raise UserError(
                f"Cannot read the watch list {path}: {error}. Mend or remove it."
            ) from error

    def set_terms(self, terms: Iterable[str]) -> None:
        stored = {"format_version": TERMS_FORMAT_VERSION, "terms": _tidy(terms)}
        try:
            folder = make_private(data_folder())
        except OSError as error:
            raise UserError(f"Cannot write in {data_folder()}: {error.strerror}.") from error
        with replacing(folder / TERMS_FILE) as partial:
            partial.write_text(json.dumps(stored, indent=1), "utf-8")

    @property
    def handled(self) -> frozenset[Handled]:
        rows = HANDLED.rows("SELECT review, subject FROM handled")
        with HANDLED.decoding():
            return frozenset(Handled(ReviewIdentity.from_json(row[0]), row[1]) for row in rows)

    def set_handled(self, incident: Handled, handled: bool) -> None:
        row = incident.review.to_json(), incident.subject
        with HANDLED.saving() as database:
            if handled:
                database.execute("REPLACE INTO handled VALUES (?, ?)", row)
            else:
                database.execute("DELETE FROM handled WHERE (review, subject) = (?, ?)", row)


def _tidy(terms: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(term.strip() for term in terms if term.strip(" \t\r\n*")))
