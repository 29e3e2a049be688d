"""Tell English from other languages. The identifier runs only where common words do not tell."""

import threading
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from absa_tui.scoring.vocabulary import Encoded, Vocabulary, among
from absa_tui.scoring.words import Words, sum_runs

ENGLISH = "en"

# Frequent in English reviews, and not words of its neighbours.
_MARKERS = """the and with this that they were very good great but not have you your our their
there would will from are it it's its which when what been nice really just food place stay staff
didn't don't wasn't can't i've i'm about out she because only again best love loved"""
_MARKER_SHARE = 0.1
_SURELY_ENGLISH = 0.85  # share of words that the English vocabulary holds
_SHORT = 4  # words; below this a few borrowed words do not make another language
_SAMPLE = 400  # characters

_loading = threading.Lock()


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier  # half a second to load

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def _identify(text: str, words: int, known_share: float) -> str:
    with _loading:
        identifier = _identifier()
    language, probability = identifier.classify(text[:_SAMPLE])
    # The more of its words English has, the surer the identifier must be.
    needed = 0.15 + 0.8 * known_share**2 + (0.15 if words < _SHORT else 0)
    return str(language) if probability >= needed else ENGLISH


class LanguageTeller:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._markers = vocabulary.lookup(_MARKERS)

    def languages(self, texts: Sequence[str], words: Words, encoded: Encoded) -> NDArray[np.bytes_]:
        initials = words.codes[words.starts]
        spelled = ~words.is_symbol & (initials > ord("9"))
        counts = sum_runs(spelled, words.first)
        # Scripts without spaces make few, long words; weigh those by their length.
        weights = np.where(initials > 0x2E7F, words.ends - words.starts, 1) * spelled
        totals = np.maximum(sum_runs(weights, words.first), 1)
        markers = sum_runs(among(encoded, self._markers), words.first) / totals
        known = sum_runs(encoded.is_known & spelled, words.first) / totals
        english = (counts == 0) | (markers >= _MARKER_SHARE) | (known >= _SURELY_ENGLISH)
        english |= (counts < _SHORT) & (known >= 0.5)
        languages = np.full(len(texts), ENGLISH, "S3")
        for row in np.flatnonzero(~english).tolist():
            languages[row] = _identify(texts[row], counts[row], known[row])
        return languages
