"""Ratings in any spelling and on any common scale -> 1 to 5."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

_WORDS = {
    word: float(value)
    for words in (
        "one two three four five",
        "terrible poor average very_good excellent",
        "very_dissatisfied dissatisfied neutral satisfied very_satisfied",
    )
    for value, word in enumerate(words.split(), 1)
}
_NUMBER = r"(\d{1,3}(?:[.,]\d+)?)"
_OUT_OF = re.compile(
    rf"{_NUMBER}\s*(?:stars?\s*)?(?:/|out of|of|de|sur|von|su|van)\s*(5|10|100)\b(?!/)"
)
_ALONE = re.compile(
    rf"(?:rated|scored|rating|score)?:?\s*{_NUMBER}\s*(%|[-–(]?\s*[^\W\d].*|[★⭐*]\W*)?"
)
_BUBBLES = re.compile(r"(?:bubble|stars?|rating)[_-]([1-5])[_.]?([05])?\b")
_NAMED_SCALE = re.compile(r"(?:[01]\s*(?:-|–|to)\s*|out.of.|/\s*)(5|10|100)(?!\d)", re.IGNORECASE)
_NOTHING = (np.nan, 0)


def parse_rating(cell: str) -> tuple[float, int]:
    """The number in a cell, and the best possible rating where the cell says so (else 0)."""
    text = cell.strip(" '\"\t\xa0").lower()
    if len(text) > 80:
        return _NOTHING
    word = re.sub(r"^star_rating_|[ _]stars?$", "", text).replace(" ", "_")
    if word in _WORDS:
        return _WORDS[word], 5
    if found := _OUT_OF.search(text):
        return _number(found[1]), int(found[2])
    if found := _BUBBLES.search(text):
        return float(f"{found[1]}.{found[2] or 0}"), 5
    if found := _ALONE.fullmatch(text):
        unit = found[2] or ""
        if re.search(r"\d|^\W*(review|vote|photo|may\b|oct\b)", unit):
            return _NOTHING
        return _number(found[1]), 100 if unit == "%" else 0
    if re.fullmatch(r"[★⭐*][★⭐*☆½\ufe0f ]*", text):
        return len(re.findall("[★⭐*]", text)) + ("½" in text) / 2, 5
    return _NOTHING


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def parse_ratings(cells: Sequence[str]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    pairs = np.array([parse_rating(cell) for cell in cells], np.float64).reshape(-1, 2)
    return pairs[:, 0], pairs[:, 1]


def scale_in_name(name: str) -> int | None:
    found = _NAMED_SCALE.search(name)
    return int(found[1]) if found else None


def scale_of(numbers: NDArray[np.float64]) -> int:
    """The best possible rating, told from bare numbers. A stray value does not change it."""
    numbers = numbers[numbers > 0]
    strays = max(len(numbers) >= 8, 0.03 * len(numbers))
    for scale in (5, 10):
        if (numbers > scale).sum() <= strays:
            return scale
    if (numbers > 50).sum() > strays:
        return 100
    return 20 if numbers.max() <= 20 and (numbers % 5).any() else 50


def group_scales(numbers: NDArray[np.float64], groups: NDArray[np.int64]) -> NDArray[np.int64]:
    """A scale for each row, where the groups (files, sites) of one column may differ.

    A group with nothing above 5 among others that go higher is on 1-5, unless chance explains it,
    as it does when there are many files of one or two reviews.
    """
    rated = numbers > 0
    _, group = np.unique(groups, return_inverse=True)
    sizes = np.bincount(group, rated)
    highs = np.bincount(group, numbers > 5)
    goes_high = highs > np.maximum(sizes >= 8, 0.03 * sizes)
    if not goes_high.any() or (scale_of(numbers) == 5 and highs.max() < 2):
        return np.full(len(numbers), 5)
    scales = np.full(len(sizes), scale_of(numbers[goes_high[group]]))
    order, ends = np.argsort(group, kind="stable"), np.cumsum(np.bincount(group))
    for each in np.flatnonzero(goes_high & (sizes >= 8)):
        scales[each] = scale_of(numbers[order[ends[each - 1] if each else 0 : ends[each]]])
    # Each of those groups was picked for having a high rating, so one is left out of the share.
    low_share = ((sizes - highs)[goes_high].sum() + 1) / ((sizes - 1)[goes_high].sum() + 2)
    stays_low = ~goes_high & (sizes > 0)
    by_chance = (low_share ** sizes[sizes > 0]).sum()
    scales[stays_low & ((by_chance < 0.25 * stays_low.sum()) | (sizes >= 30))] = 5
    return scales[group]


def on_five(numbers: NDArray[np.float64], scales: NDArray[np.number] | int) -> NDArray[np.float32]:
    """Scaled, with 1 as the floor. Zero is a real score out of 10, and elsewhere means unrated."""
    valid = (numbers <= scales) & ((numbers > 0) | (scales == 10))
    return np.where(valid, np.maximum(numbers * 5 / scales, 1), np.nan).astype(np.float32)
