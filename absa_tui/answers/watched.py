"""Where the terms of the user's watch list appear."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from absa_tui.analysis import Analysis
from absa_tui.answers.search import lower

_TEXTS_AT_ONCE = 2000


class Sighting(NamedTuple):
    review: int
    sentence: int
    term: str  # as the list has it
    found: str  # as the review has it, in lower case


def sightings(analysis: Analysis, terms: Sequence[str]) -> Iterator[Sighting]:
    """In the selected reviews, by review and then by term."""
    if not terms:
        return
    sentences = analysis.scores.sentences
    starts = [lower(term.rstrip("*")) for term in terms]
    patterns = list(map(_pattern, terms))
    rows = analysis.reviews.search(starts)
    rows = rows[analysis.groups[rows] >= 0]
    for first in range(0, len(rows), _TEXTS_AT_ONCE):
        some = rows[first : first + _TEXTS_AT_ONCE]
        for row, text in zip(some.tolist(), map(lower, analysis.reviews.texts(some)), strict=True):
            own = slice(*sentences.firsts[row : row + 2].tolist())
            for term, start, pattern in zip(terms, starts, patterns, strict=True):
                for match in pattern.finditer(text) if start in text else ():
                    place = int(sentences.start[own].searchsorted(match.start(), "right")) - 1
                    yield Sighting(row, own.start + max(place, 0), term, match[0])


def _pattern(term: str) -> re.Pattern[str]:
    """Whole words, so that "rat" is not "rate"; a closing * allows any ending."""
    ending = r"\w*" if term.endswith("*") else r"(?!\w)"
    return re.compile(rf"(?<!\w){re.escape(lower(term.rstrip('*')))}{ending}")
