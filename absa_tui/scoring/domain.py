"""Tell which bundled pack fits some texts, by the cue words that each pack lists."""

import re
from collections import Counter
from collections.abc import Iterable

from absa_tui.pack import BUNDLED, bundled_domains, read_manifest

_SAMPLE = 2000  # characters of each text


def count_words(texts: Iterable[str]) -> Counter[str]:
    """In how many of the texts each word stands."""
    return Counter(w for text in texts for w in set(re.findall("[a-z]+", text[:_SAMPLE].lower())))


def tell_domain(texts: Iterable[str]) -> str:
    counts = count_words(texts)

    def evidence(domain: str) -> tuple[float, str]:
        cues = read_manifest(BUNDLED / domain)[0].cues
        return sum(weight * counts[word] for word, weight in cues.items()), domain

    return max(bundled_domains(), key=evidence)
