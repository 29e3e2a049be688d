"""Find the reviewer's stars among the venue's average, its class and ratings of attributes."""

import math
import re

import numpy as np

from absa_tui.reviews.columns.meaning import Meaning
from absa_tui.reviews.columns.sample import Sample, best_ranked, is_fixed_by, named, share, variety
from absa_tui.reviews.formats.header import MADE_UP
from absa_tui.reviews.names import ranks, words
from absa_tui.reviews.values.stars import on_five, parse_rating, parse_ratings, scale_of


def is_rating(cell: str) -> bool:
    return 0 <= parse_rating(cell)[0] <= 100


def find_stars(meaning: Meaning) -> None:
    if meaning.is_settled("stars"):
        return
    sample = meaning.free()
    keys = meaning.business_keys()
    of_hotels = any("hotel" in name.lower() for name in meaning.names("business"))
    own = {
        name: rank
        for name, rank in named(sample, "stars").items()
        if _holds_ratings(sample[name])
        and not _rates_venue(name, sample[name], keys)
        and not (of_hotels and _is_class(name, sample[name], keys))
    }
    # One value for each business is the venue's rating or class, if another can be the stars.
    varying = {name: rank for name, rank in own.items() if not is_fixed_by(sample[name], keys)}
    if any(rank >= 2 for rank in varying.values()):
        own = varying
    for step in (0.5, 1):  # a reviewer gives whole stars, or at most halves
        if any(rank >= 2 and not has_averages(sample[name], step) for name, rank in own.items()):
            own = {n: r for n, r in own.items() if r == 3 or not has_averages(sample[n], step)}
    best = best_ranked(own) or _unnamed_ratings(sample)
    if not best:
        return
    best.sort(key=lambda name: -sum(map(bool, sample[name])))
    first = _on_five(sample[best[0]])
    rivals = [name for name in best[1:] if not _same_stars(first, _on_five(sample[name]))]
    if not rivals:
        others = [n for n in own if n not in best and own[n] >= 2]
        meaning.take("stars", best + [n for n in others if _same_stars(first, _on_five(sample[n]))])
    elif own.get(best[0]) != 1:  # several hinted names are ratings of single attributes
        meaning.doubt("stars", [best[0], *rivals])


def _holds_ratings(cells: list[str]) -> bool:
    """As against words, a flag of 0 or 1, or a probability."""
    if share(cells, is_rating) < 0.5:
        return False
    numbers = parse_ratings(list(set(cells)))[0]
    return bool(np.nanmax(numbers) > 1 or np.nanmin(numbers) == 1)


def _is_class(name: str, cells: list[str], keys: list[str]) -> bool:
    """Many guests of several hotels do not all give their own hotel the same stars."""
    hotels = set(zip(keys, cells, strict=True))
    alike = 3 <= len(hotels) == len(set(keys)) and variety(keys) <= 0.2 and len(set(cells)) > 1
    return alike and "1" not in cells and "star" in name.lower() and ranks(name)["stars"] < 3


def _rates_venue(name: str, cells: list[str], keys: list[str]) -> bool:
    fixed = is_fixed_by(cells, keys)
    if fixed is False:
        return False
    if re.search(r"\b(business|total)\b", words(name)) and ranks(name)["stars"] < 2:
        return True
    return bool(fixed) and has_averages(cells) and ranks(name)["stars"] < 3


def has_averages(cells: list[str], step: float = 0.5) -> bool:
    """Whether the values are like 4.3, which a reviewer cannot give on five stars."""
    numbers = parse_ratings(list(set(cells)))[0]
    return bool(np.nanmax(numbers) <= 5 and (numbers % step > 0).any())


def _unnamed_ratings(sample: Sample) -> list[str]:
    """Columns whose values are plainly ratings: "4 stars", or 1 to 5 in a file with no header."""

    def says_so(cell: str) -> bool:
        return is_rating(cell) and bool(re.search("(?i)star|bubble|[★⭐]|/ ?5$|of 5", cell))

    def is_one_to_five(name: str) -> bool:
        values = {parse_rating(cell)[0] for cell in sample[name] if cell}
        counts = sample[name] == [str(row) for row in range(1, len(sample[name]) + 1)]
        return (
            name.startswith(MADE_UP)
            and not counts
            and max(values) > 2
            and values <= {1, 2, 3, 4, 5}
        )

    plain = [n for n, cells in sample.items() if any(cells) and "true" not in words(n).split()]
    found = [name for name in plain if share(sample[name], says_so) > 0.8 or is_one_to_five(name)]
    return found if len(found) == 1 and not ranks(found[0]) else []


def _on_five(cells: list[str]) -> list[float]:
    numbers, scales = parse_ratings(cells)
    return list(on_five(numbers, np.where(scales > 0, scales, scale_of(numbers[scales == 0]))))


def _same_stars(first: list[float], second: list[float]) -> bool:
    gaps = [abs(a - b) for a, b in zip(first, second, strict=True) if not math.isnan(a - b)]
    return sum(gap <= 0.5 for gap in gaps) >= 0.95 * len(gaps)
