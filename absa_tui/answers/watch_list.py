"""The terms that make a sentence urgent whatever its score. The user can edit them."""

import json
from collections.abc import Iterable

from absa_tui.base.errors import UserError
from absa_tui.base.storage import data_folder, is_stored, make_private, replacing

FORMAT_VERSION = 1
FILE_NAME = "watch-list.json"

DEFAULT_TERMS = (
    *("poisoning", "vomit*", "threw up", "throwing up", "diarrh*", "got sick", "salmonella"),
    *("allerg*", "anaphyla*", "epipen"),
    *("cockroach*", "roach*", "bed bug*", "bedbug*", "mouse", "mice", "rats", "a rat", "rodent*"),
    *("maggot*", "mold", "moldy", "mould", "mouldy", "stolen", "harass*", "racist"),
)


def load_watch_list() -> list[str]:
    path = data_folder() / FILE_NAME
    if not is_stored(path):
        return list(DEFAULT_TERMS)
    try:
        stored = json.loads(path.read_bytes())
        if stored["format_version"] > FORMAT_VERSION:
            raise UserError(f"{path} is from a newer absa-tui. Upgrade absa-tui.")
        return _tidy(stored["terms"])
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise UserError(
            f"Cannot read the watch list {path}: {error}. Mend or remove it."
        ) from error


def save_watch_list(terms: Iterable[str]) -> None:
    stored = {"format_version": FORMAT_VERSION, "terms": _tidy(terms)}
    with replacing(make_private(data_folder()) / FILE_NAME) as partial:
        partial.write_text(json.dumps(stored, indent=1), "utf-8")


def _tidy(terms: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(term.strip() for term in terms if term.strip(" \t\r\n*")))
