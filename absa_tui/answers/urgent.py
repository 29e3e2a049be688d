"""Is anything urgent? The newest very negative sentences, and those with a watched term."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from absa_tui.analysis import Analysis
from absa_tui.answers.quotes import QuoteFilter, by_date, find_quotes
from absa_tui.base.arrays import Indices

_AT_ONCE = 2000


@dataclass(frozen=True)
class Urgent:
    sentences: Indices  # newest first
    terms: dict[int, str]  # by sentence: the watched words in it, where that is why it is here


def _pattern(terms: Sequence[str]) -> re.Pattern[str]:
    """Whole words, so that "rat" is not "rate"; a closing * allows any ending."""
    parts = (re.escape(t.lower().rstrip("*")) + r"\w*" * t.endswith("*") for t in terms)
    return re.compile(rf"(?<!\w)(?:{'|'.join(parts)})(?!\w)", re.IGNORECASE)


def _watched(analysis: Analysis, group: int | None, terms: Sequence[str]) -> dict[int, str]:
    stems = [term.rstrip("*") for term in terms]
    rows = np.asarray(analysis.reviews.search(stems), np.int64)
    rows = rows[analysis.groups[rows] >= 0 if group is None else analysis.groups[rows] == group]
    pattern, scores, found = _pattern(terms), analysis.scores, {}
    stems = [stem.lower() for stem in stems]
    for start in range(0, len(rows), _AT_ONCE):
        some = rows[start : start + _AT_ONCE]
        for row, text in zip(some.tolist(), analysis.reviews.texts(some), strict=True):
            for match in _matches(pattern, stems, text):
                first, last = scores.sentences.firsts[row : row + 2].tolist()
                starts = scores.sentences.start[first:last]
                found[first + int(starts.searchsorted(match.start(), "right")) - 1] = match[
                    0
                ].lower()
    return found


def _matches(pattern: re.Pattern[str], stems: Sequence[str], text: str) -> Iterator[re.Match[str]]:
    """`str.find` says where to try the pattern, many times faster than a search with it."""
    lower = text.replace("İ", "i").lower()
    for stem in stems:
        place = lower.find(stem)
        while place >= 0:
            if match := pattern.match(text, place):
                yield match
            place = lower.find(stem, place + 1)


def urgent(analysis: Analysis, group: int | None = None) -> Urgent:
    terms = analysis.watch.terms
    watched = _watched(analysis, group, terms) if terms else {}
    very_negative = find_quotes(analysis, QuoteFilter(group, scores=(1,)))
    sentences = np.union1d(very_negative, np.array(list(watched), np.int64))
    return Urgent(by_date(analysis, sentences), watched)
