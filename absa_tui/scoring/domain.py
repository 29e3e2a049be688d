"""Tell which bundled pack fits some texts, if any, by how often each pack's reviews use each word.

Two signs are added up. Reviews of a domain use most of its telling words ("room", "stayed") about
as often as its pack expects, and use few words that every pack finds rare.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain

from absa_tui.pack import BUNDLED, ENGLISH, bundled_domains, read_manifest
from absa_tui.pack.manifest import Cues

CUE_UNIT = 1_000_000  # a cue says how often a word is counted among so many

_WORD = re.compile(r"[^\W\d_]{2,}")
_OPENING = 600  # characters of each text

# Shares of all words counted.
_UNLISTED = 1e-5
_RARE = 1e-4
_FREQUENT = 5e-4

_COMMON_WORDS = 500
_LEAST_COMMON = 0.3  # share of common words under which a text is in another language
_UNFAMILIAR, _MOST_FAMILIAR = -2, 3  # limits on one word's weight
_FAMILIARITY_WEIGHT = 0.75
_HANDICAP = 0.5  # of the evidence that a domain's own reviews give it
# The fit that real reviews stay above, less an allowance that shrinks with the number seen.
_LEAST_FIT, _ALLOWANCE = 0.5, 1.25
_FEWEST = 6  # reviews
_WORDS, _NEW_WORDS = 20, 10  # in a whole review; short or stock ones count as less than one


def words_of(text: str) -> set[str]:
    return set(_WORD.findall(text[:_OPENING].lower()))


@dataclass(frozen=True)
class WordSample:
    """The words of some texts in one language, and what they say of their domain."""

    usage: "_Usage"
    texts: int
    counts: Counter[str]  # in how many of them each word stands

    @cached_property
    def evidence(self) -> Mapping[str, float]:
        """For each domain; a difference between two is the log odds of one against the other."""
        return {
            domain: sum(odds.get(word, 0) * count for word, count in self.counts.items())
            - self.usage.handicaps[domain] * self.counts.total()
            for domain, odds in self.usage.log_odds.items()
        }

    @property
    def likeliest(self) -> str:
        evidence = self.evidence
        return max(evidence, key=lambda domain: (evidence[domain], domain))

    @cached_property
    def fit(self) -> float:
        """How well the best pack fits: about 1 for reviews of its domain, under 0.3 for others."""
        counts, total = self.counts, max(self.counts.total(), 1)
        coverage = max(
            sum(math.sqrt(counts[w] / total * telling[w]) for w in counts.keys() & telling.keys())
            / sum(telling.values())
            for telling in self.usage.telling.values()
        )
        familiarity = sum(
            max(self.usage.familiarity.get(word, _UNFAMILIAR), _UNFAMILIAR) * count
            for word, count in counts.items()
        )
        return coverage + _FAMILIARITY_WEIGHT * familiarity / total

    @property
    def fits_none(self) -> bool:
        """Only if that is clear, which takes a dozen reviews or two."""
        seen = min(self.texts, self.counts.total() / _WORDS, len(self.counts) / _NEW_WORDS)
        return seen >= _FEWEST and self.fit < _LEAST_FIT - _ALLOWANCE / math.sqrt(seen)


class _Usage:
    """How each domain's reviews use the words of one language."""

    def __init__(self, cues: Mapping[str, Cues]) -> None:
        listed = sorted({word for own in cues.values() for word in own})
        shares = {
            domain: {word: own.get(word, 0) / CUE_UNIT + _UNLISTED for word in listed}
            for domain, own in cues.items()
        }
        least = {word: min(own[word] for own in shares.values()) for word in listed}
        most = {word: max(own[word] for own in shares.values()) for word in listed}
        self.common = set(sorted(listed, key=least.__getitem__)[-_COMMON_WORDS:])
        self.familiarity = {
            word: min(math.log(most[word] / (least[word] + _RARE)), _MOST_FAMILIAR)
            for word in listed
        }
        self.telling = {
            domain: {w: share for w, share in own.items() if share > max(_FREQUENT, 2 * least[w])}
            for domain, own in shares.items()
        }
        self.log_odds = {
            domain: {word: math.log(share / least[word]) for word, share in own.items()}
            for domain, own in shares.items()
        }
        # Or else the domain with more words of its own would win the close cases.
        self.handicaps = {
            domain: _HANDICAP * sum(shares[domain][word] * odds[word] for word in listed)
            for domain, odds in self.log_odds.items()
        }


@cache
def _bundled_cues() -> dict[str, dict[str, Cues]]:
    """By language and domain."""
    cues: dict[str, dict[str, Cues]] = defaultdict(dict)
    for domain in bundled_domains():
        for language, own in read_manifest(BUNDLED / domain)[0].cues.items():
            cues[language][domain] = own
    return cues


@cache
def _usage(language: str) -> _Usage:
    return _Usage(_bundled_cues()[language])


def _language_of(words: set[str]) -> str | None:
    least = _LEAST_COMMON * len(words)
    if len(words & _usage(ENGLISH).common) >= least:
        return ENGLISH
    common = {language: len(words & _usage(language).common) for language in _bundled_cues()}
    return max(common, key=common.__getitem__) if max(common.values()) >= least else None


def sample_of(texts: Iterable[str]) -> WordSample:
    """Of the texts in whichever of the packs' languages they have most words in."""
    by_language: dict[str, list[set[str]]] = {ENGLISH: []}
    for words in map(words_of, texts):
        if language := _language_of(words):
            by_language.setdefault(language, []).append(words)
    language, own = max(by_language.items(), key=lambda entry: sum(map(len, entry[1])))
    return WordSample(_usage(language), len(own), Counter(chain.from_iterable(own)))


def tell_domain(texts: Iterable[str]) -> str:
    """The likeliest bundled domain, whether it fits or not."""
    return sample_of(texts).likeliest
