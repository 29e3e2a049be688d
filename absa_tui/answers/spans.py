"""The words of opinions: what was judged, in what terms, and how the file as a whole uses them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from absa_tui.analysis import Analysis
from absa_tui.answers.grammar import WORD, Grammar, grammars, phrase_of
from absa_tui.answers.once import once
from absa_tui.base.arrays import Indices
from absa_tui.scores import NEUTRAL_SCORE, NOT_JUDGED, Place

_OPINIONS_AT_ONCE = 5000
_SAMPLED_REVIEWS = 1500
_LONGEST_VERDICT = 5  # words


class Said(NamedTuple):
    """A complaint or a praise. A place is (0, 0) where the sentence has no such words."""

    review: int
    sentence: int
    topic: int
    attribute: int
    praised: bool
    target: Place
    words: Place
    text: str  # of the sentence
    grammar: Grammar  # of the review

    @property
    def target_text(self) -> str:
        return self.text[slice(*self.target)]

    def word_before(self, place: int) -> str:
        """In lower case, with any punctuation that follows it."""
        before = self.text[:place]
        return before[:-1].rpartition(" ")[2].lower() if before.endswith(" ") else ""

    @property
    def verdict(self) -> str:
        """The opinion words with their negation, and without "very"; empty for a fragment."""
        (start, end), grammar = self.words, self.grammar
        words = grammar.words_of(self.text[start:end])
        if words and words[0] in grammar.units:  # "minute wait" needs its number
            words[:0] = grammar.words_of(self.word_before(start))
        words = grammar.trimmed(words)
        if len(words) > _LONGEST_VERDICT or grammar.function_words.issuperset(words):
            return ""
        if grammar.is_negated(self.text, start) and words[0] not in grammar.negations:
            words.insert(0, grammar.denial)
        return phrase_of(words)


def grammars_of(analysis: Analysis, rows: NDArray[np.integer]) -> list[Grammar]:
    """Of these scored reviews."""
    by_code = grammars(analysis.pack.languages)
    return [by_code[code] for code in analysis.scores.reviews.language[rows].tolist()]


def said_in(analysis: Analysis, indices: Indices) -> Iterator[Said]:
    """Those of these opinions that take a side."""
    opinions, sentences = analysis.scores.opinions, analysis.scores.sentences
    indices = indices[~np.isin(opinions.score[indices], (NOT_JUDGED, NEUTRAL_SCORE))]
    for first in range(0, len(indices), _OPINIONS_AT_ONCE):
        some = indices[first : first + _OPINIONS_AT_ONCE]
        rows, owners = np.unique(opinions.review[some], return_inverse=True)
        texts, own = analysis.reviews.texts(rows), opinions.sentence[some]
        places = owners.tolist(), sentences.start[own].tolist(), sentences.end[own].tolist()
        yield from map(
            Said,
            opinions.review[some].tolist(),
            own.tolist(),
            opinions.topic[some].tolist(),
            opinions.attribute[some].tolist(),
            (opinions.score[some] > NEUTRAL_SCORE).tolist(),
            map(tuple, opinions.target[some].tolist()),
            map(tuple, opinions.words[some].tolist()),
            [texts[owner][start:end] for owner, start, end in zip(*places, strict=True)],
            grammars_of(analysis, opinions.review[some]),
        )


@dataclass(frozen=True)
class Usage:
    """Counted in a sample of the reviews, so that it knows their language without a word list."""

    verdicts: Counter[tuple[str, bool]]  # by whether they praised
    on_attribute: Counter[tuple[str, int]]  # the same, by attribute
    targets: Counter[str]
    spellings: Counter[str]  # words, in their letter case

    def suits(self, verdict: str, praised: bool, grammar: Grammar) -> bool:
        """False for the model's slips: "friendly" or "nicer" as a complaint, or a dish's name."""
        if not verdict or self.targets[verdict] > self._uses(verdict):
            return False
        readings = [verdict] if praised else [verdict, *grammar.plain_forms(verdict.split()[0])]
        return all(
            self.verdicts[one, not praised] <= self.verdicts[one, praised] for one in readings
        )

    def is_particular(self, verdict: str, attribute: int) -> bool:
        """Whether it belongs to this attribute, as "run down" does to rooms and "awful" not."""
        return 2 * self.on_attribute[verdict, attribute] >= self._uses(verdict)

    def _uses(self, verdict: str) -> int:
        return self.verdicts[verdict, True] + self.verdicts[verdict, False]

    def is_proper(self, word: str) -> bool:
        """Whether it has a capital here, and seldom goes without one."""
        return word[0].isupper() and 3 * self.spellings[word.lower()] <= self.spellings[word]

    def spelt(self, text: str) -> str:
        """Its words, with capitals only where they always have them."""
        words = WORD.findall(text)
        return " ".join(word if self.is_proper(word) else word.lower() for word in words)


@once
def usage(analysis: Analysis) -> Usage:
    rows = np.flatnonzero(analysis.groups >= 0)
    rows = rows[np.argsort(analysis.reviews.keys[rows])[:_SAMPLED_REVIEWS]]  # by hash
    said = list(said_in(analysis, analysis.scores.opinions.of_reviews(rows)))
    verdicts = [(one.verdict, one) for one in said]
    return Usage(
        Counter((verdict, one.praised) for verdict, one in verdicts),
        Counter((verdict, one.attribute) for verdict, one in verdicts),
        Counter(one.target_text.lower() for one in said),
        Counter(WORD.findall("\n".join(analysis.reviews.texts(rows)))),
    )


def commonest(counts: Counter[str]) -> list[str]:
    """Ties go by the alphabet, so that the order of a file's rows changes nothing."""
    return sorted(counts, key=lambda text: (-counts[text], text))
