"""Ratings in any spelling and on any common scale -> 1 to 5."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from absa_tui.reviews.values.answer_words import LADDERS, ladder_of, plain_answer

_NUMBER = r"\d+(?:[.,]\d+)?(?:e\+?0\d)?"
_OUT_OF = re.compile(
    rf"({_NUMBER})\s*(?:stars?\s*)?(?:/|out of|of|de|sur|von|su|van)\s*([4-7]|10|20|100)\b(?!/)"
)
_BUBBLES = re.compile(r"(?:bubble|stars?|rating)[_-]([1-5])[_.]?([05])?\b")
_NO_RATING = re.compile(
    r"\d\W*(reviews?|votes?|photos?|nights?|may|oct)\b|\bago\b|^-|^[a-z]{1,3}\d"
)
_NAMED_SCALE = re.compile(
    r"(?<![\w./])([01])\s*(?:[-–=(]|to|a|à|bis|being|is)\D{0,40}?(\d+)\b|"
    r"(?<=[a-z]{3}_)([01])_(5|7|10)$|out.of.(\d+)|/\s*(5|10|100)\b",
    re.IGNORECASE,
)
_RECOMMENDING = re.compile(r"(?i)recomm?[ae]nd|nps|empfehl|consigli|raccomand")
_NOTHING = (np.nan, 0)
_ENOUGH = 20  # ratings, for a value that none of them has to be off the scale

Numbers = NDArray[np.float64]


class Scale(NamedTuple):
    worst: int
    best: int


def parse_rating(cell: str) -> tuple[float, int]:
    """The number in a cell, and the best possible rating where the cell says so (else 0)."""
    text = cell.strip(" '\"\t\xa0").lower()
    if len(text) > 80:
        return _NOTHING
    if found := _OUT_OF.search(text):
        return _number(found[1]), int(found[2])
    if found := _BUBBLES.search(text):
        return float(f"{found[1]}.{found[2] or 0}"), 5
    if numbers := set(re.findall(_NUMBER, text)):
        if len(numbers) > 1 or (not re.fullmatch(_NUMBER, text) and _NO_RATING.search(text)):
            return _NOTHING
        return _number(numbers.pop()), 100 if text.endswith("%") else 0
    if re.fullmatch(r"[★⭐*][★⭐*☆½\ufe0f ]*", text):
        return len(re.findall("[★⭐*]", text)) + (0.5 if "½" in text else 0), 5
    word = plain_answer(text)
    return next(((ladder[word], 5) for ladder in LADDERS if word in ladder), _NOTHING)


def is_rating(cell: str) -> bool:
    return 0 <= parse_rating(cell)[0] <= 100


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def parse_ratings(cells: Sequence[str]) -> tuple[Numbers, Numbers]:
    """The same for a column, where "Poor" and "Good" depend on the other answers."""
    answers = {cell: plain_answer(cell) for cell in set(cells)}
    ladder = ladder_of(set(answers.values()))
    read = {c: (ladder[w], 5) if w in ladder else parse_rating(c) for c, w in answers.items()}
    numbers, bests = np.array([read[cell] for cell in cells], np.float64).reshape(-1, 2).T
    return numbers, bests


def column_scale(name: str, numbers: Numbers) -> Scale | None:
    """The scale that a column's name states, or that its bare numbers leave in no doubt."""
    numbers = numbers[numbers >= 0]
    if found := _NAMED_SCALE.search(name):
        *worst, best = map(int, filter(None, found.groups()))
        if 3 <= best <= 100 and (numbers > best).sum() <= 0.03 * len(numbers):
            return Scale(worst[0] if worst else 1, best)
    if _RECOMMENDING.search(name) and scale_of(numbers) == 10:
        return Scale(0, 10)
    if len(numbers) and numbers.max() <= 1 and (numbers % 1).any():  # Excel's 0.8 for 80%
        return Scale(1, 1)
    # A review site's scores stop at 7 too, in a file of complaints.
    is_review_score = re.search("(?i)score|rating", name) and not name.endswith("?")
    if len(numbers) >= _ENOUGH and not (numbers % 1).any() and not is_review_score:
        ends = Scale(min(int(numbers.min()), 1), int(numbers.max()))
        return ends if ends in ((0, 4), (1, 7)) else None
    return None


def scale_of(numbers: Numbers) -> int:
    """The best possible rating, told from bare numbers. A stray value does not change it."""
    numbers = numbers[numbers > 0]
    strays = _strays(len(numbers))
    for scale in (5, 10):
        if (numbers > scale).sum() <= strays:
            return scale
    if (numbers > 50).sum() > strays:
        return 100
    return 20 if numbers.max() <= 20 and (numbers % 5).any() else 50


def _strays(ratings: int | NDArray[np.number]) -> Numbers:
    """How many of so many ratings may lie off their scale."""
    return np.where(ratings >= 8, np.maximum(1, 0.03 * ratings), 0)


def group_scales(numbers: Numbers, groups: NDArray[np.int64]) -> NDArray[np.int64]:
    """A scale for each row, where the groups (files, sites) of one column may differ.

    A group with nothing above 5 among others that go higher is on 1-5, unless chance explains it,
    as it does when there are many files of one or two reviews.
    """
    rated = numbers > 0
    _, group = np.unique(groups, return_inverse=True)
    sizes = np.bincount(group, rated)
    highs = np.bincount(group, numbers > 5)
    goes_high = highs > _strays(sizes)
    if not goes_high.any() or (scale_of(numbers) == 5 and highs.max() < 2):
        return np.full(len(numbers), 5)
    scales = np.full(len(sizes), scale_of(numbers[goes_high[group]]))
    by_group = np.split(numbers[np.argsort(group)], np.cumsum(np.bincount(group)))
    for each in np.flatnonzero(goes_high & (sizes >= 8)):
        scales[each] = scale_of(by_group[each])
    # Each of those groups was picked for having a high rating, so one is left out of the share.
    low_share = ((sizes - highs)[goes_high].sum() + 1) / ((sizes - 1)[goes_high].sum() + 2)
    stays_low = ~goes_high & (sizes > 0)
    by_chance = (low_share ** sizes[sizes > 0]).sum()
    scales[stays_low & ((by_chance < 0.25 * stays_low.sum()) | (sizes >= 30))] = 5
    return scales[group]


def on_five(numbers: Numbers, worst: int, best: NDArray[np.number] | int) -> NDArray[np.float32]:
    """A review site's score is a share of its best, with 1 as the floor: 7 of 10 is 3.5.

    A survey's scale, which starts at zero or has an odd length, maps end to end. Otherwise zero
    is a real score only out of 10, and elsewhere means unrated.
    """
    is_share = (worst > 0) & np.isin(best, (1, 5, 10, 20, 50, 100))
    end_to_end = 1 + 4 * (numbers - worst) / np.maximum(best - worst, 1)
    scaled = np.maximum(np.where(is_share, numbers * 5 / best, end_to_end), 1)
    valid = (numbers <= best) & ((numbers > 0) | (worst == 0) | (best == 10))
    return np.where(valid, scaled, np.nan).astype(np.float32)
