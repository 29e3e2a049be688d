"""Tell English from other languages. The identifier runs only where common words do not tell."""

import threading
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from absa_tui.base.arrays import sum_runs
from absa_tui.base.errors import UserError
from absa_tui.scoring.vocabulary import Encoded, Vocabulary, among
from absa_tui.scoring.words import Words

ENGLISH = "en"

# Frequent in English reviews, and not words of its neighbours.
_MARKERS = """the and with this that they were very good great but not have you your our their
there would from are it it's its which when what been nice really just food stay didn't don't wasn't
can't i've i'm about out she because only again love loved amazing delicious friendly clean awesome
lovely tasty rude slow dirty highly recommend too always never ever nothing everything wonderful"""
_MARKER_SHARE = 0.12
_FEW_WORDS = 2  # so few words are English if the vocabulary holds them all
_SAMPLE = 400  # characters

_loading = threading.Lock()


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier  # half a second to load

    try:
        return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    except OSError as error:  # it unpacks its model into the temporary folder
        raise UserError(f"Cannot load the language model: {error}. Try another TMPDIR.") from error


def _identify(text: str, words: int, known_share: float) -> str:
    """Dish names and slang look foreign, so the more words English has, the surer it must be."""
    with _loading:
        identifier = _identifier()
    ranked = identifier.rank(text[:_SAMPLE])
    (language, probability), english = ranked[0], dict(ranked)[ENGLISH]
    sure = probability >= 0.25 + 0.45 * known_share and english < 0.02
    sure |= english < 0.001 or (words > 1 and known_share == 0 and english < 0.01)
    return str(language) if sure else ENGLISH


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
        english = (
            (counts == 0) | (markers >= _MARKER_SHARE) | ((counts <= _FEW_WORDS) & (known == 1))
        )
        languages = np.full(len(texts), ENGLISH, "S3")
        for row in np.flatnonzero(~english).tolist():
            languages[row] = _identify(texts[row], counts[row], known[row])
        return languages
