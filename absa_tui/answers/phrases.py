"""What guests keep saying about a topic: its commonest phrases, and quotes that show them."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from absa_tui.analysis import Analysis
from absa_tui.answers.quotes import QuoteFilter, find_quotes, quotes, review_rows, wanted_parts
from absa_tui.answers.remarks import Remark, each_verdict, remark_of
from absa_tui.answers.spans import commonest, grammars_of, said_in, usage
from absa_tui.base.arrays import Indices
from absa_tui.base.stems import stem

FEWEST_REVIEWS = 2  # nothing is listed on one review's word

_OPINIONS_READ = 1500
_FEWEST_FOR_BARE = 3  # reviews, for a verdict without its target
_QUOTES_WEIGHED, _TYPICAL_PHRASES = 16, 6
_EACH_TOPIC = 0.15  # of a fault in a quote
# What a review counts for, so that the list is varied and names things where it can.
_REPEATED_VERDICT, _BARE_VERDICT = 0.5, 0.45


def phrases(analysis: Analysis, wanted: QuoteFilter, most: int = 3) -> list[str]:
    """Such as "worn carpet", the commonest first."""
    return list(_common_phrases(analysis, wanted, most))


def telling_quotes(analysis: Analysis, wanted: QuoteFilter, most: int = 3) -> Indices:
    """Sentences of different reviews that stand alone, and say what others say too."""
    typical = set[int]().union(*_common_phrases(analysis, wanted, _TYPICAL_PHRASES).values())
    found = find_quotes(analysis, wanted, "telling")
    typical_first = np.argsort(~np.isin(found, list(typical)), kind="stable")
    places = np.union1d(typical_first[:_QUOTES_WEIGHED], np.arange(len(found))[:_QUOTES_WEIGHED])
    candidates = quotes(analysis, found[places])
    grammars = grammars_of(analysis, analysis.scores.sentences.review[found[places]])

    def demerit(place: int) -> float:
        """An unusual, hedged or crowded sentence is the likeliest to have been misread."""
        quote, grammar = candidates[place], grammars[place]
        topics = {opinion.topic for opinion in quote.sentence.opinions}
        faults = [
            quote.index not in typical,
            not grammar.stands_alone(quote.text),
            grammar.concedes(quote.text),
        ]
        return place / len(candidates) + sum(faults) + _EACH_TOPIC * len(topics)

    chosen: dict[str, int] = {}
    reviews = set()
    for place in sorted(range(len(candidates)), key=demerit):
        quote = candidates[place]
        if quote.review not in reviews:
            reviews.add(quote.review)
            chosen.setdefault(quote.text.casefold(), quote.index)
    return np.array(list(chosen.values())[:most], np.int64)


def fresh_quote(analysis: Analysis, wanted: QuoteFilter, quoted: set[int | None]) -> int | None:
    """The most telling one that a page does not have yet. It is added to `quoted`."""
    candidates = telling_quotes(analysis, wanted, len(quoted) + 1).tolist()
    quote = next((one for one in candidates if one not in quoted), None)
    quoted.add(quote)
    return quote


def _common_phrases(analysis: Analysis, wanted: QuoteFilter, most: int) -> dict[str, set[int]]:
    """Each with its sentences. A verdict stands alone where guests apply it to different things."""
    by_verdict: dict[str, list[Remark]] = defaultdict(list)
    for remark in _remarks(analysis, wanted):
        by_verdict[remark.verdict_gist].append(remark)

    candidates = []
    for remarks in _repeated(by_verdict):
        by_target: dict[str, list[Remark]] = defaultdict(list)
        for remark in remarks:
            if remark.phrase:
                by_target[remark.target_gist].append(remark)
        pairs = _repeated(by_target)
        for repeat, own in enumerate(pairs):
            phrase = commonest(Counter(one.phrase for one in own))[0]
            candidates.append((_reviews(own) * _REPEATED_VERDICT**repeat, phrase, own))
        bare = [one for one in remarks if one.is_enough]
        stands_alone = _reviews(bare) >= _FEWEST_FOR_BARE and any(
            one.is_statement or one.phrase for one in bare
        )
        if stands_alone and not pairs:
            verdict = commonest(Counter(one.verdict for one in bare))[0]
            candidates.append((_reviews(bare) * _BARE_VERDICT, verdict, bare))

    found: dict[str, set[int]] = {}
    for _, phrase, remarks in sorted(candidates, key=lambda one: (-one[0], one[1])):
        if len(found) < most and not any(_overlap(phrase, other) for other in found):
            found[phrase] = {one.sentence for one in remarks}
    return found


def _overlap(phrase: str, other: str) -> bool:
    words, others = (set(map(stem, one.split())) for one in (phrase, other))
    return words <= others or others <= words


def _remarks(analysis: Analysis, wanted: QuoteFilter) -> Iterator[Remark]:
    opinions, known = analysis.scores.opinions, usage(analysis)
    indices = wanted_parts(analysis, review_rows(analysis, wanted), wanted, of_opinions=True)
    by_hash = np.argsort(analysis.reviews.keys[opinions.review[indices]], kind="stable")
    for said in said_in(analysis, indices[by_hash[:_OPINIONS_READ]]):
        yield from filter(None, (remark_of(one, known) for one in each_verdict(said)))


def _repeated(remarks: dict[str, list[Remark]]) -> list[list[Remark]]:
    """Those of enough reviews, the commonest first."""
    reviews = Counter({key: _reviews(own) for key, own in remarks.items()})
    return [remarks[key] for key in commonest(reviews) if reviews[key] >= FEWEST_REVIEWS]


def _reviews(remarks: list[Remark]) -> int:
    return len({one.review for one in remarks})
