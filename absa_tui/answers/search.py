"""What a search line means: alternatives, in any case and accents, however compounds are spelt."""

import re

import numpy as np

from absa_tui.analysis import Analysis
from absa_tui.answers.grammar import grammars
from absa_tui.base.accents import unaccented
from absa_tui.base.arrays import Indices
from absa_tui.pack import ENGLISH, bundled_languages

SEARCH_HINT = 'Words to find: wifi, internet, "exactly this"'

_ALTERNATIVE = re.compile(r'\s*"([^"]*)"?|((?:(?! OR )[^,|])+)| OR ')
_JOINTS = ("", "-", " ")
_SHORTEST_PART, _LONGEST_COMPOUND = 2, 16  # letters
_TEXTS_AT_ONCE = 5000


class Search:
    """Commas, | and OR part the alternatives. One in double quotes is taken as it is."""

    def __init__(self, text: str) -> None:
        typed, respelt = [], []
        for quoted, plain in _ALTERNATIVE.findall(text):
            typed.append(lower(quoted or plain.strip()))
            respelt += _other_spellings(lower(plain.strip()))
        typed = [term for term in typed if term]
        self.terms = list(dict.fromkeys(typed + respelt))
        patterns = [re.escape(term) for term in typed]
        if respelt:  # only at the start of a word, or "rate" would find "extra tea"
            patterns.append(rf"\b(?:{'|'.join(map(re.escape, respelt))})")
        self._pattern = re.compile("|".join(patterns) or "(?!)")

    def spans(self, text: str) -> list[tuple[int, int]]:
        return [match.span() for match in self._pattern.finditer(lower(text))]

    def sentences(self, analysis: Analysis, rows: Indices) -> Indices:
        """Among these reviews' sentences, those where a match starts."""
        sentences, found = analysis.scores.sentences, [np.empty(0, np.int64)]
        overhang = max(map(len, self.terms), default=0)
        for first in range(0, len(rows), _TEXTS_AT_ONCE):
            some = rows[first : first + _TEXTS_AT_ONCE]
            texts = np.array(list(map(lower, analysis.reviews.texts(some))), object)
            own = sentences.of_reviews(some)
            ends = sentences.end[own]
            matches = map(
                self._pattern.search,
                np.repeat(texts, sentences.firsts[some + 1] - sentences.firsts[some]),
                sentences.start[own].tolist(),
                (ends + overhang).tolist(),
            )
            starts = np.array([match.start() if match else -1 for match in matches], np.int64)
            found.append(own[(starts >= 0) & (starts < ends)])
        return np.concatenate(found)


def lower(text: str) -> str:
    """And without accents. Keeps every offset: only dotted İ has a longer lower case."""
    return unaccented(text.replace("İ", "i").lower())


def _other_spellings(term: str) -> list[str]:
    """As one word, with a hyphen and as two; but "meat" is not "me at"."""
    parts = re.split("[- ]", term)
    if len(term) > _LONGEST_COMPOUND or not all(part.isalpha() for part in parts):
        return []
    if len(parts) > 1:
        splits = [parts]
    else:
        cuts = range(_SHORTEST_PART, len(term) - _SHORTEST_PART + 1)
        splits = [[term[:cut], term[cut:]] for cut in cuts]
    function_words = grammars(bundled_languages())[ENGLISH.encode()].function_words
    spellings = (
        joint.join(split)
        for split in splits
        for joint in _JOINTS
        if joint == "-" or split[0] not in function_words
    )
    return [spelling for spelling in spellings if spelling != term]
