"""Tell the language of each text. The identifier runs only where the pack's words do not tell."""

import threading
from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from absa_tui.base.arrays import Floats, bounds, ranges, sum_runs
from absa_tui.base.errors import UserError
from absa_tui.pack import Language
from absa_tui.scoring.vocabulary import UNKNOWN, Encoded, Vocabulary, among
from absa_tui.scoring.words import Words

_MARKER_SHARE = 0.12
_LISTED_SHARE = 0.75  # a text with so many of one language's words is in it
_FEW_WORDS = 2  # so few words are of the pack's languages if its vocabulary holds them all
_UNLISTED_RANK, _RANK_OFFSET = 60_000, 10  # for Zipf's law
_FIRST_LANGUAGE_ODDS = 2.0  # log odds, so that a foreign dish does not make a review foreign
_SAMPLE = 400  # characters

_loading = threading.Lock()


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier  # half a second to load

    try:
        return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    except OSError as error:  # it unpacks its model into the temporary folder
        raise UserError(f"Cannot load the language model: {error}. Try another TMPDIR.") from error


def _identify(text: str, likeliest: str, words: int, known_share: float) -> str:
    """Dish names and slang look foreign, so the more words the pack has, the surer it must be."""
    with _loading:
        identifier = _identifier()
    ranked = identifier.rank(text[:_SAMPLE])
    (language, probability), own = ranked[0], dict(ranked)[likeliest]
    sure = probability >= 0.25 + 0.45 * known_share and own < 0.02
    sure |= own < 0.001 or (words > 1 and known_share == 0 and own < 0.01)
    return str(language) if sure else likeliest


class LanguageTeller:
    """A text without words is in the first of the `languages`."""

    def __init__(self, vocabulary: Vocabulary, languages: Sequence[Language]) -> None:
        self._vocabulary, self._languages = vocabulary, languages
        self._markers = vocabulary.lookup(languages[0].markers)

    @cached_property
    def _log_odds(self) -> Floats:
        """[pieces, languages]: of a word, against one that the language does not list."""
        table = np.zeros((len(self._markers), len(self._languages)), np.float32)
        for column, language in enumerate(self._languages):
            pieces = self._vocabulary.pieces_of(language.words)
            table[pieces, column] = np.log(_UNLISTED_RANK / (np.arange(len(pieces)) + _RANK_OFFSET))
        return table

    def languages(self, texts: Sequence[str], words: Words, encoded: Encoded) -> NDArray[np.bytes_]:
        initials = words.codes[words.starts]
        spelled = ~words.is_symbol & (initials > ord("9"))
        counts = sum_runs(spelled, words.first)
        # Scripts without spaces make few, long words; weigh those by their length.
        weights = np.where(initials > 0x2E7F, words.ends - words.starts, 1) * spelled
        totals = np.maximum(sum_runs(weights, words.first), 1)
        markers = sum_runs(among(encoded, self._markers), words.first) / totals
        is_known = encoded.is_known & spelled
        known = sum_runs(is_known, words.first) / totals
        languages = np.full(len(texts), self._languages[0].code, "S3")
        rows = np.flatnonzero((counts > 0) & (markers < _MARKER_SHARE))
        if not len(rows):
            return languages

        sizes = words.counts[rows]
        own, edges = ranges(words.first[rows], sizes), bounds(sizes)
        pieces = np.where(is_known[own], encoded.pieces[own, 0], UNKNOWN)
        odds = np.add.reduceat(self._log_odds[pieces], edges[:-1])
        odds[:, 0] += _FIRST_LANGUAGE_ODDS
        likeliest = odds.argmax(1)
        is_listed = self._log_odds[pieces, np.repeat(likeliest, sizes)] > 0
        is_plain = sum_runs(is_listed, edges) >= _LISTED_SHARE * totals[rows]
        is_plain |= (counts[rows] <= _FEW_WORDS) & (known[rows] == 1)
        languages[rows] = np.array([language.code for language in self._languages])[likeliest]
        for row in rows[~is_plain].tolist():
            languages[row] = _identify(texts[row], languages[row].decode(), counts[row], known[row])
        return languages
