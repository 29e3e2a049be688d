"""What exactly is wrong, or right? The things most criticised and praised, from the spans."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from absa_tui.analysis import Analysis
from absa_tui.answers.quotes import QuoteFilter, review_rows
from absa_tui.base.arrays import Indices
from absa_tui.scores import NOT_JUDGED

OPINIONS_SHOWN = 3
THEMES_IN_TABLE = 5  # per business, attribute and side
_REVIEWS_AT_ONCE = 2000
# Directly before an opinion, as in "wasn't very good" but not "wasn't hot, soggy".
_NEGATION = re.compile(
    r"(?:\b(?:not|never|no|hardly)|n['’]t) "
    r"(?:(?:a|all|as|at|be|been|even|exactly|particularly|really|so|that|the|too|very) )*$"
)
_NEGATION_REACH = 28  # characters


@dataclass(frozen=True)
class Theme:
    attribute: int  # an index into the pack's attributes
    praised: bool  # or else criticised
    target: str
    opinions: list[str]  # the commonest first
    reviews: int
    sentences: list[int]


@dataclass
class _Tally:
    spellings: list[str] = field(default_factory=list)
    opinions: list[str] = field(default_factory=list)
    sentences: list[int] = field(default_factory=list)


@lru_cache(50_000)
def _stem(target: str) -> str:
    """Enough to count "room" and "rooms", "fry" and "fries" as one thing."""
    if target.endswith("ies"):
        return target[:-3] + "y"
    return target.removesuffix("s").removesuffix("e")


def _commonest(values: list[str], count: int) -> list[str]:
    ranked = sorted(Counter(values).items(), key=lambda item: (-item[1], item[0]))
    return [value for value, _ in ranked[:count]]


def _verdicts(analysis: Analysis, rows: Indices) -> Iterator[tuple[int, bool, int, str, list[str]]]:
    """Attribute, praised, sentence, target and its opinions, for each target that is judged."""
    indices = iter(analysis.scores.sentences.of_reviews(rows).tolist())
    scored = analysis.scores.take(rows).by_review()
    for review, sentences in zip(analysis.reviews.texts(rows), scored, strict=True):
        for sentence, index in zip(sentences, indices, strict=False):
            text = review[sentence.start : sentence.end]
            for opinion in sentence.opinions:
                sided = opinion.score not in (NOT_JUDGED, 3)
                if sided and opinion.target and opinion.attribute != analysis.scheme.overall:
                    words = [_with_negation(text, *opinion.words)] if opinion.words else []
                    target = text[slice(*opinion.target)].lower()
                    yield opinion.attribute, opinion.score > 3, index, target, words


def _with_negation(text: str, start: int, end: int) -> str:
    words, lead = text[start:end].lower(), text[max(start - _NEGATION_REACH, 0) : start].lower()
    return f"not {words}" if _NEGATION.search(lead) else words


def themes(analysis: Analysis, group: int | None = None, most: int = 20) -> list[Theme]:
    """The `most` commonest per attribute and side, by the number of reviews that raise each."""
    return _themes_of(analysis, review_rows(analysis, QuoteFilter(group)), most)


def _themes_of(analysis: Analysis, rows: Indices, most: int) -> list[Theme]:
    tallies: dict[tuple[int, bool, str], _Tally] = defaultdict(_Tally)
    for start in range(0, len(rows), _REVIEWS_AT_ONCE):
        for attribute, praised, sentence, target, opinions in _verdicts(
            analysis, rows[start : start + _REVIEWS_AT_ONCE]
        ):
            tally = tallies[attribute, praised, _stem(target)]
            tally.spellings.append(target)
            tally.opinions += opinions
            tally.sentences.append(sentence)

    owners = analysis.scores.sentences.review.data
    reviews = {key: len({owners[s] for s in tally.sentences}) for key, tally in tallies.items()}
    found, taken = [], Counter[tuple[int, bool]]()
    for key in sorted(tallies, key=lambda key: (-reviews[key], not tallies[key].opinions, key)):
        taken[key[:2]] += 1
        if taken[key[:2]] <= most:
            tally = tallies[key]
            (target,) = _commonest(tally.spellings, 1)
            opinions = _commonest(tally.opinions, OPINIONS_SHOWN)
            sentences = sorted(set(tally.sentences))
            found.append(Theme(key[0], key[1], target, opinions, reviews[key], sentences))
    return found
