"""What the reader makes of a sample: which columns hold opinions, and which agree with them."""

import math
from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from absa_tui.reviews.values.own_words import own_words

FEW_TEXTS = 16  # enough to tell whether a column holds opinions
SOME_TEXTS = 60  # whether a column of ratings follows them
MANY_TEXTS = 300  # which of two follows them best

# Fisher's z of the correlation between a text's tone and its stars, over files: mean and spread.
_STARS_Z, _UNRELATED_Z = (0.8, 0.3), (0.0, 0.1)

Values = NDArray[np.floating]


class Opinions(NamedTuple):
    """A value for each text."""

    amount: Values  # how many opinions; NaN if the reader does not know the language
    tone: Values  # their mean score from 1 to 5; NaN if there is none


class OpinionReader(Protocol):
    """Supplied from above, since scoring depends on reviews and not the other way round."""

    def __call__(self, texts: Sequence[str]) -> Opinions: ...

    def is_attribute(self, subject: str) -> bool: ...


class ColumnEvidence:
    """Reads each text once, and only when asked: loading the models takes time."""

    def __init__(self, reader: OpinionReader | None) -> None:
        self._reader = reader
        self._known: dict[str, tuple[float, float]] = {}

    def is_attribute(self, subject: str) -> bool:
        return bool(self._reader and self._reader.is_attribute(subject))

    def _read(self, cells: Sequence[str], most: int) -> Opinions:
        """Of at most so many cells, from all over the column. The others get NaN."""
        distinct = list(dict.fromkeys(filter(None, cells)))
        picked = distinct[:: math.ceil(len(distinct) / most) or 1]
        if self._reader and (new := [cell for cell in picked if cell not in self._known]):
            found = zip(*self._reader([own_words(cell) for cell in new]), strict=True)
            self._known.update(zip(new, found, strict=True))
        pairs = [self._known.get(cell, (np.nan, np.nan)) for cell in cells]
        return Opinions(*np.array(pairs, np.float64).T)

    def holds_opinions(self, cells: Sequence[str]) -> bool | None:
        """None where the reader cannot tell."""
        amounts = self._read(cells, FEW_TEXTS).amount
        amounts = amounts[~np.isnan(amounts)]
        if len(amounts) < min(FEW_TEXTS, len(set(filter(None, cells)))) / 3:
            return None
        return bool((amounts > 0).mean() >= 0.4)

    def tones(self, columns: Sequence[Sequence[str]], most: int) -> Values:
        """For each row, the tone of the texts in these columns together."""
        rows = ["\n".join(filter(None, cells)) for cells in zip(*columns, strict=True)]
        return self._read(rows, most).tone


def correlation(first: Values, second: Values) -> tuple[float, int]:
    """Pearson's r over the rows that have both, and their number; 0 rows if it is undefined."""
    both = ~np.isnan(first + second)
    if both.sum() < 4 or not (np.ptp(first[both]) and np.ptp(second[both])):
        return 0.0, 0
    r = float(np.corrcoef(first[both], second[both])[0, 1])
    return min(max(r, -0.99), 0.99), int(both.sum())


def support(ratings: Values, tones: Values) -> float:
    """The log of how much likelier these ratings are as the texts' own stars than as unrelated."""
    r, count = correlation(ratings, tones)
    r = max(r, 0)  # or the wider of the two bells would win on the far left too

    def log_density(mean: float, spread: float) -> float:
        variance = spread**2 + 1 / (count - 3)
        return -((math.atanh(r) - mean) ** 2 / variance + math.log(variance)) / 2

    return log_density(*_STARS_Z) - log_density(*_UNRELATED_Z) if count else 0.0


def lead(first: Values, second: Values, tones: Values) -> float:
    """By how many standard errors the first ratings follow the tones better than the second.

    The test of Meng, Rosenthal and Rubin (1992) for two correlations that share a variable.
    """
    tones = np.where(np.isnan(first + second), np.nan, tones)
    (r1, count), (r2, _) = correlation(first, tones), correlation(second, tones)
    between, mean_square = correlation(first, second)[0], (r1**2 + r2**2) / 2
    f = min((1 - between) / (2 * (1 - mean_square)), 1)
    h = (1 - f * mean_square) / (1 - mean_square)
    precision = max(count - 3, 0) / (2 * (1 - between) * h)
    return (math.atanh(r1) - math.atanh(r2)) * math.sqrt(precision)
