"""Find a review again in a later export, which may have another title, spacing and columns."""

import json
from dataclasses import astuple, dataclass

import numpy as np
from numpy.typing import NDArray

from absa_tui.reviews import Reviews, ReviewTraits

_DISTINCTIVE = 80  # characters; two people do not write the same at this length


@dataclass(frozen=True)
class ReviewIdentity:
    wording: int  # a hash of the text without its title and spacing
    traits: ReviewTraits | None  # None in format 1, whose `wording` is a hash of the exact text
    twin: int = 0  # how many earlier reviews had the same wording and traits

    @classmethod
    def of(cls, reviews: Reviews, row: int) -> "ReviewIdentity":
        wording = reviews.wordings[row]
        *earlier, own = reviews.traits(np.flatnonzero(reviews.wordings[: row + 1] == wording))
        return cls(int(wording), own, earlier.count(own))

    def to_json(self) -> str:
        return json.dumps(astuple(self))

    @classmethod
    def from_json(cls, stored: str) -> "ReviewIdentity":
        wording, traits, twin = json.loads(stored)
        return cls(wording, ReviewTraits(*traits) if traits else None, twin)


def find_reviews(reviews: Reviews, wanted: set[ReviewIdentity]) -> dict[ReviewIdentity, int]:
    """The one row of each that is among these reviews."""
    by_text = _rows_by_hash(reviews.keys, [one.wording for one in wanted if not one.traits])
    by_wording = _rows_by_hash(reviews.wordings, [one.wording for one in wanted if one.traits])
    found = {}
    for identity in wanted:
        if identity.traits is None:
            rows = by_text.get(identity.wording, [])
        else:
            rows = _likeliest(reviews, by_wording.get(identity.wording, []), identity.traits)
        if rows:
            found[identity] = rows[min(identity.twin, len(rows) - 1)]
    return found


def _rows_by_hash(hashes: NDArray[np.uint64], wanted: list[int]) -> dict[int, list[int]]:
    rows: dict[int, list[int]] = {}
    for row in np.flatnonzero(np.isin(hashes, np.array(wanted, np.uint64))).tolist():
        rows.setdefault(int(hashes[row]), []).append(row)
    return rows


def _likeliest(reviews: Reviews, rows: list[int], wanted: ReviewTraits) -> list[int]:
    """Of some rows with the wanted wording, those that agree best and can be the review."""
    likeness = {
        row: _likeness(wanted, traits, reviews.lengths[row] >= _DISTINCTIVE)
        for row, traits in zip(rows, reviews.traits(rows), strict=True)
    }
    best = max(filter(None, likeness.values()), default=None)
    return [row for row in rows if best and likeness[row] == best]


def _likeness(one: ReviewTraits, other: ReviewTraits, distinctive: bool) -> tuple[bool, int] | None:
    """Greater for more alike; None if they cannot be one review. What is unknown tells nothing."""
    details = (one.reviewer, other.reviewer), (one.day, other.day), (one.stars, other.stars)
    agreements = [first == second for first, second in details if first and second]
    same_business = one.business == other.business
    if distinctive:
        same_reviewer = bool(one.reviewer) and one.reviewer == other.reviewer
        possible = same_business or same_reviewer or one.named_by_file or other.named_by_file
    else:
        possible = same_business and all(agreements)
    return (same_business, sum(agreements) + (one.site == other.site)) if possible else None
