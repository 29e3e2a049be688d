"""Find the ids of businesses and of reviews. A bare `id` can be either, or neither."""

import re

from absa_tui.reviews.columns.meaning import Meaning
from absa_tui.reviews.columns.sample import (
    comes_in_runs,
    is_fixed_by,
    is_wordy,
    named,
    share,
    variety,
)
from absa_tui.reviews.names import OUTER, is_opaque, ranks, says

_CODE = re.compile(r"(?=.*\d)(?=.*[A-Za-z]{2})[\w-]{6,}|[\w-]{22}")


def find_business_id(meaning: Meaning) -> None:
    sample = meaning.free()
    candidates = list(named(sample, "business_id", 2))
    if meaning.has("business"):
        names = meaning.cells("business")
        codes = [n for n in named(sample, "business", 3) if not is_wordy(sample[n])]
        candidates = [n for n in candidates + codes if _can_identify(n, sample[n], names)]
        candidates.sort(key=lambda name: is_fixed_by(names, sample[name]) is False)
    meaning.take("business_id", candidates[:1])


def _can_identify(name: str, ids: list[str], names: list[str]) -> bool:
    if ranks(name).get("business_id") == 3:  # a business may be renamed, but a chain is not one
        return len(set(names) - {""}) <= 2 * len(set(ids)) or is_fixed_by(names, ids) is not False
    return is_fixed_by(names, ids) is not False and (name.startswith(OUTER) or variety(ids) < 1)


def find_bare_ids(meaning: Meaning) -> None:
    sample = meaning.free()
    for name, rank in named(sample, "review_id").items():
        cells = sample[name]
        shared = variety(cells) < 0.9 and _texts_differ(meaning, cells)
        if meaning.has("business"):
            shared = shared and bool(is_fixed_by(meaning.cells("business"), cells))
        if rank == 2 and (shared or not meaning.holds_reviews()):
            meaning.take("business_id", [name] if _may_be_business(meaning, cells) else [])
        elif not shared or variety(cells) >= 0.5:
            meaning.take("review_id", [name])
    if not meaning.has("business"):
        pages = [n for n in named(sample, "business_id") if len(set(sample[n])) > 1]
        meaning.take("business_id", [n for n in pages if variety(sample[n]) <= 0.5][:1])
        codes = [name for name, cells in meaning.free().items() if _are_venue_codes(name, cells)]
        meaning.take("business_id", codes if len(codes) == 1 else [])


def _are_venue_codes(name: str, cells: list[str]) -> bool:
    """Codes that many reviews share, under a name that does not say whose they are."""
    is_some_id = says(name, "id") and not says(name, "reviewer|reply|scraped|room|date")
    shared = len(set(cells)) > 1 and variety(cells) <= 1 / 3
    return (is_opaque(name) or is_some_id) and shared and share(cells, _CODE.fullmatch) > 0.9


def _may_be_business(meaning: Meaning, ids: list[str]) -> bool:
    """Numbers that start again on each page repeat too, but not in runs and not by business."""
    are_long = share(ids, lambda cell: len(cell) > 3) > 0.5
    return not meaning.holds_reviews() or comes_in_runs(ids) or are_long


def _texts_differ(meaning: Meaning, ids: list[str]) -> bool:
    """Whether rows with one id are different reviews, and not one review listed twice."""
    return not meaning.has("text") or is_fixed_by(meaning.cells("text"), ids) is False
