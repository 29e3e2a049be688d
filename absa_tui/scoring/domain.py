"""Tell which bundled pack fits some texts, if any, by how often each pack's reviews use each word.

Two signs are added up. Reviews of a domain use most of its telling words ("room", "stayed") about
as often as its pack expects, and use few words that every pack finds rare.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import chain

from absa_tui.pack import BUNDLED, bundled_domains, read_manifest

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
    texts: int
    counts: Counter[str]  # in how many of them each word stands


class DomainTeller:
    def __init__(self, cues: Mapping[str, Mapping[str, float]]) -> None:
        """`cues` are by domain."""
        listed = sorted({word for own in cues.values() for word in own})
        shares = {
            domain: {word: own.get(word, 0) / CUE_UNIT + _UNLISTED for word in listed}
            for domain, own in cues.items()
        }
        least = {word: min(own[word] for own in shares.values()) for word in listed}
        most = {word: max(own[word] for own in shares.values()) for word in listed}
        self._common = set(sorted(listed, key=least.__getitem__)[-_COMMON_WORDS:])
        self._familiarity = {
            word: min(math.log(most[word] / (least[word] + _RARE)), _MOST_FAMILIAR)
            for word in listed
        }
        self._telling = {
            domain: {w: share for w, share in own.items() if share > max(_FREQUENT, 2 * least[w])}
            for domain, own in shares.items()
        }
        self._log_odds = {
            domain: {word: math.log(share / least[word]) for word, share in own.items()}
            for domain, own in shares.items()
        }
        # Or else the domain with more words of its own would win the close cases.
        self._handicaps = {
            domain: _HANDICAP * sum(shares[domain][word] * odds[word] for word in listed)
            for domain, odds in self._log_odds.items()
        }

    def count(self, texts: Iterable[str]) -> WordSample:
        """Texts in a language that no pack knows are left out."""
        known = [
            words
            for words in map(words_of, texts)
            if len(words & self._common) >= _LEAST_COMMON * len(words)
        ]
        return WordSample(len(known), Counter(chain.from_iterable(known)))

    def evidence(self, sample: WordSample) -> dict[str, float]:
        """For each domain; a difference between two is the log odds of one against the other."""
        return {
            domain: sum(odds.get(word, 0) * count for word, count in sample.counts.items())
            - self._handicaps[domain] * sample.counts.total()
            for domain, odds in self._log_odds.items()
        }

    def likeliest(self, sample: WordSample) -> str:
        evidence = self.evidence(sample)
        return max(evidence, key=lambda domain: (evidence[domain], domain))

    def fit(self, sample: WordSample) -> float:
        """How well the best pack fits: about 1 for reviews of its domain, under 0.3 for others."""
        counts, total = sample.counts, max(sample.counts.total(), 1)
        coverage = max(
            sum(math.sqrt(counts[w] / total * telling[w]) for w in counts.keys() & telling.keys())
            / sum(telling.values())
            for telling in self._telling.values()
        )
        familiarity = sum(
            max(self._familiarity.get(word, _UNFAMILIAR), _UNFAMILIAR) * count
            for word, count in counts.items()
        )
        return coverage + _FAMILIARITY_WEIGHT * familiarity / total

    def fits_none(self, sample: WordSample) -> bool:
        """Only if that is clear, which takes a dozen reviews or two."""
        seen = min(sample.texts, sample.counts.total() / _WORDS, len(sample.counts) / _NEW_WORDS)
        return seen >= _FEWEST and self.fit(sample) < _LEAST_FIT - _ALLOWANCE / math.sqrt(seen)


@cache
def bundled_teller() -> DomainTeller:
    return DomainTeller({name: read_manifest(BUNDLED / name)[0].cues for name in bundled_domains()})


def tell_domain(texts: Iterable[str]) -> str:
    """The likeliest bundled domain, whether it fits or not."""
    teller = bundled_teller()
    return teller.likeliest(teller.count(texts))
