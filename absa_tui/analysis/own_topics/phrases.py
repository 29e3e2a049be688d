"""The targets and opinion words of all opinions, each distinct phrase held once."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count

import numpy as np
from numpy.typing import NDArray

from absa_tui.base.arrays import Flags, bounds, sum_runs
from absa_tui.base.stems import stem
from absa_tui.pack.meanings import words_in
from absa_tui.reviews import Reviews
from absa_tui.scores import Scores

_REVIEWS_AT_ONCE = 5000
_SHARED_START = 2  # letters that every form of a word starts with


class PhraseIndex:
    """Flags over `words` lead to flags over `phrases`, and those to flags over the opinions."""

    def __init__(self, reviews: Reviews, scores: Scores) -> None:
        opinions, numbers = scores.opinions, defaultdict[str, int](count().__next__)
        self.of_opinions = np.empty((len(opinions), 2), np.int32)  # the target's, and the words'
        for first in range(0, len(scores), _REVIEWS_AT_ONCE):
            rows = np.arange(first, min(first + _REVIEWS_AT_ONCE, len(scores)))
            own = opinions.of_reviews(rows)
            texts = np.array(reviews.texts(rows), object)[opinions.review[own] - first].tolist()
            origins = scores.sentences.start[opinions.sentence[own]][:, None]
            for role, spans in enumerate((opinions.target, opinions.words)):
                places = zip(texts, *(origins + spans[own]).T.tolist(), strict=True)
                self.of_opinions[own, role] = [numbers[text[a:b].lower()] for text, a, b in places]
        self.phrases, self._numbers = list(numbers), dict(numbers)

        numbers = defaultdict[str, int](count().__next__)
        split = list(map(words_in, self.phrases))
        self._uses = np.array([numbers[word] for words in split for word in words], np.int32)
        self._edges = bounds(np.fromiter(map(len, split), np.int64))
        self.words = list(numbers)

    def using(self, words: Flags) -> Flags:
        """The phrases with any of these words."""
        return sum_runs(words[self._uses], self._edges) > 0

    def holding(self, term: str, but: Sequence[str] = ()) -> Flags:
        """The phrases with all a term's words, apart or run together, in any form `but` these."""
        allowed = np.array([word not in but for word in self.words], bool)

        def using_forms(part: str) -> Flags:
            return self.using(forms_of_terms(self.words, [part]) & allowed)

        parts = _parts(term)
        together = using_forms(term)
        return together | np.all([*map(using_forms, parts)], axis=0) if parts[1:] else together

    def equal_to(self, phrase: str) -> Flags:
        flags = np.zeros(len(self.phrases), bool)
        if phrase in self._numbers:
            flags[self._numbers[phrase]] = True
        return flags

    def opinions_with(self, phrases: Flags) -> Flags:
        return np.asarray(phrases[self.of_opinions[:, 0]] | phrases[self.of_opinions[:, 1]])

    def word_counts(self) -> NDArray[np.int64]:
        """How often each word stands in a target or in opinion words."""
        per_phrase = np.bincount(self.of_opinions.ravel(), minlength=len(self.phrases))
        weights = np.repeat(per_phrase, np.diff(self._edges))
        return np.bincount(self._uses, weights, len(self.words)).astype(np.int64)


def forms_of_terms(words: Sequence[str], terms: Sequence[str]) -> Flags:
    """Those of `words` that are a form of a term, run together as one word."""
    joined = ["".join(_parts(term)) for term in terms]
    stems = set(map(stem, joined))
    starts = tuple({form[:_SHARED_START] for form in (*joined, *stems)})
    return np.array([word.startswith(starts) and stem(word) in stems for word in words], bool)


def _parts(term: str) -> list[str]:
    return words_in(term.replace("-", " "))
