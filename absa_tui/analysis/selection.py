"""Which reviews are rated, and in what groups."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from absa_tui.analysis.settings import Selection
from absa_tui.base.arrays import Indices
from absa_tui.base.errors import UserError
from absa_tui.pack import Language
from absa_tui.reviews import Categories, Reviews

NO_VALUE = "(none)"
LANGUAGE, OTHER_LANGUAGE = "language", "other languages"
_VALUES_LISTED = 8


class Told(NamedTuple):
    """The language that scoring found each review to be in, and those that the pack reads."""

    codes: NDArray[np.bytes_]
    languages: Sequence[Language]


def in_period(selection: Selection, dates: NDArray[np.datetime64]) -> NDArray[np.bool_]:
    kept = np.ones(len(dates), bool)
    if selection.since:
        kept &= dates >= np.datetime64(selection.since)
    if selection.until:
        kept &= dates <= np.datetime64(selection.until)
    return kept


def column_names(reviews: Reviews) -> list[str]:
    """What the reviews can be filtered and grouped by."""
    told = [LANGUAGE] if is_told(LANGUAGE, reviews) else []
    return [*reviews.column_names, *told]


def is_told(column: str | None, reviews: Reviews) -> bool:
    """Whether scoring tells its values: it is the language, and the input has no such column."""
    own = map(str.casefold, reviews.column_names)
    return (column or "").casefold() == LANGUAGE and LANGUAGE not in own


def language_column(codes: NDArray[np.bytes_], languages: Sequence[Language]) -> Categories:
    """By name. Each of the pack's languages is a label, whether any review is in it yet or not."""
    ordered = sorted(languages, key=lambda language: language.name)
    places = np.where(codes == b"", -1, len(ordered)).astype(np.int32)
    for place, language in enumerate(ordered):
        places[codes == language.code.encode()] = place
    return Categories(places, [*(language.name for language in ordered), OTHER_LANGUAGE])


def selected_rows(selection: Selection, reviews: Reviews, told: Told | None = None) -> Indices:
    """Before the languages are `told`, reviews in any language are kept."""
    if (selection.since or selection.until) and np.isnat(reviews.dates).all():
        raise UserError("These reviews have no dates. Name the column with --column date=NAME.")
    kept = in_period(selection, reviews.dates)
    for column in {name.casefold() for name, _ in selection.where}:
        wanted = [value for name, value in selection.where if name.casefold() == column]
        if not is_told(column, reviews):
            values = _with_missing(reviews.column(column))
        elif told:
            names = {language.code: language.name for language in told.languages}
            values, wanted = language_column(*told), [names.get(v.lower(), v) for v in wanted]
        else:
            continue
        kept &= np.isin(values.codes, [c for v in wanted for c in _codes(values, column, v)])
    return np.flatnonzero(kept)


def group_column(selection: Selection, reviews: Reviews, told: Told) -> Categories:
    name = selection.group_by
    if not name:
        return reviews.business
    return _with_missing(language_column(*told) if is_told(name, reviews) else reviews.column(name))


def _with_missing(values: Categories) -> Categories:
    if (values.codes >= 0).all():
        return values
    codes = np.where(values.codes < 0, np.int32(len(values.labels)), values.codes)
    return Categories(codes, [*values.labels, NO_VALUE])


def _codes(values: Categories, column: str, value: str) -> list[int]:
    """The exact value if it is there, or else the same in another letter case."""
    if value in values.labels:
        return [values.labels.index(value)]
    wanted = value.strip().casefold() or NO_VALUE
    codes = [code for code, label in enumerate(values.labels) if label.casefold() == wanted]
    if not codes:
        similar = [label for label in values.labels if wanted in label.casefold()] or values.labels
        listed = ", ".join(label[:40] for label in similar[:_VALUES_LISTED])
        more = ", ..." if len(similar) > _VALUES_LISTED else "."
        raise UserError(f"No review has {column} = {value}. There is: {listed}{more}")
    return codes
