"""What guests keep saying about a topic: its commonest phrases, and quotes that show them."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

import numpy as np

from absa_tui.analysis import Analysis
from absa_tui.answers import english
from absa_tui.answers.quotes import QuoteFilter, find_quotes, quotes, review_rows, wanted_parts
from absa_tui.answers.spans import Said, Usage, commonest, said_in, usage
from absa_tui.base.arrays import Indices

FEWEST_REVIEWS = 2  # nothing is listed on one review's word

_OPINIONS_READ = 1500
_QUOTES_WEIGHED = 24
_LONGEST_STRETCH = 5  # words
_BEFORE_ADJECTIVE = english.LINKING_VERBS | english.INTENSIFIERS | {"and", "but"}


@dataclass
class _Wording:
    """One verdict, such as "worn", and what it was said of."""

    reviews: set[int] = field(default_factory=set)
    sentences: set[int] = field(default_factory=set)
    by_target: dict[str, set[int]] = field(default_factory=lambda: defaultdict(set))  # reviews
    spellings: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))


def phrases(analysis: Analysis, wanted: QuoteFilter, most: int = 3) -> list[str]:
    """Such as "worn carpet", the commonest first."""
    return list(_common_phrases(analysis, wanted, most))


def telling_quotes(analysis: Analysis, wanted: QuoteFilter, most: int = 3) -> Indices:
    """Sentences of different reviews that stand alone, and say what others say too."""
    typical = set[int]().union(*_common_phrases(analysis, wanted, 5).values())
    found = find_quotes(analysis, wanted, "telling")
    candidates = quotes(analysis, found[:_QUOTES_WEIGHED])

    def demerit(place: int) -> float:
        quote = candidates[place]
        stands_alone = english.stands_alone(quote.text)
        return place / len(candidates) + 0.5 * (quote.index not in typical) + (not stands_alone)

    chosen: dict[str, int] = {}
    reviews = set()
    for place in sorted(range(len(candidates)), key=demerit):
        quote = candidates[place]
        if quote.review not in reviews:
            reviews.add(quote.review)
            chosen.setdefault(quote.text.casefold(), quote.index)
    return np.array(list(chosen.values())[:most], np.int64)


def _common_phrases(analysis: Analysis, wanted: QuoteFilter, most: int) -> dict[str, set[int]]:
    """Each with the sentences that hold its verdict."""
    opinions, known = analysis.scores.opinions, usage(analysis)
    indices = wanted_parts(analysis, review_rows(analysis, wanted), wanted, of_opinions=True)
    by_hash = np.argsort(analysis.reviews.keys[opinions.review[indices]], kind="stable")
    wordings: dict[str, _Wording] = defaultdict(_Wording)
    targets: dict[str, set[int]] = defaultdict(set)
    for said in said_in(analysis, indices[by_hash[:_OPINIONS_READ]]):
        verdict = said.verdict or _absence(said)
        if known.suits(verdict, said.praised):
            target = " ".join(map(english.stem, english.words_of(said.target_text)))
            wording = wordings[verdict]
            wording.reviews.add(said.review)
            wording.sentences.add(said.sentence)
            if target and (phrase := _phrase(said, verdict, known)):
                wording.by_target[target].add(said.review)
                wording.spellings[target][phrase] += 1
                targets[target].add(said.review)

    found: dict[str, set[int]] = {}
    used: set[str] = set()
    for verdict in commonest(Counter({v: len(one.reviews) for v, one in wordings.items()})):
        wording = wordings[verdict]
        if len(found) == most or len(wording.reviews) < FEWEST_REVIEWS:
            break
        phrase, shared = verdict, {t: len(reviews) for t, reviews in wording.by_target.items()}
        repeated = sorted(t for t in shared if len(targets[t]) >= FEWEST_REVIEWS)
        if repeated:
            target = max(repeated, key=lambda t: (shared[t] - (t in used), len(targets[t])))
            phrase = commonest(wording.spellings[target])[0]
            used.add(target)
        if not any(f" {phrase} " in f" {other} " for other in found):
            found[phrase] = wording.sentences
    return found


def _absence(said: Said) -> str:
    """ "No" alone is a fragment, but "no lift" is a verdict."""
    words = english.words_of(said.text[said.words[0] : said.target[1]])
    return " ".join(words) if words == ["no", *english.words_of(said.target_text)] != ["no"] else ""


def _phrase(said: Said, verdict: str, known: Usage) -> str:
    """The target and the verdict as they read together; empty if they cannot be joined."""

    def spelt(start: int, end: int) -> str:
        words = english.WORD.findall(said.text[start:end])
        return " ".join(word if known.is_proper(word) else word.lower() for word in words)

    target = spelt(*said.target)
    if f" {target.lower()} " in f" {verdict} ":
        return verdict
    (first, gap_start), (gap_end, last) = sorted([tuple(said.target), tuple(said.words)])
    gap = english.words_of(said.text[gap_start:gap_end])
    is_one_word = " " not in verdict
    if gap_start > gap_end:  # they overlap
        return spelt(first, max(gap_start, last))
    if said.words < said.target:
        if not gap or (is_one_word and english.FUNCTION_WORDS.intersection(gap) <= {"and"}):
            return f"{verdict} {target}"
    elif english.LINKING_VERBS.intersection(gap):
        if is_one_word and (gap[-1] in _BEFORE_ADJECTIVE or gap[-1] not in english.FUNCTION_WORDS):
            return f"{verdict} {target}"
        if gap[-1] in _BEFORE_ADJECTIVE | english.NEGATIONS:
            return f"{target} {verdict}"
    stretch = spelt(first, last)
    return stretch if len(stretch.split()) <= _LONGEST_STRETCH else ""
