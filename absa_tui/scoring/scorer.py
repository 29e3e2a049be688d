"""Texts in, scores out: the one scoring path of the app and the trainer."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from absa_tui.base.arrays import Indices, bounds, ranges
from absa_tui.pack import PREDICTOR, PUNKT, TOKENIZER, Pack
from absa_tui.scores import Scores, Sentence, from_columns
from absa_tui.scoring.decoding import Probabilities, WordPlaces, decode, probabilities
from absa_tui.scoring.language import ENGLISH, LanguageTeller
from absa_tui.scoring.models import Floats, Logits, Models
from absa_tui.scoring.predicted import Predictor, pool
from absa_tui.scoring.sides import Sides
from absa_tui.scoring.splitting import Splitter
from absa_tui.scoring.vocabulary import Vocabulary
from absa_tui.scoring.words import find_words


@dataclass(frozen=True)
class Reading:
    """Scores with what they were decoded from, for the trainer."""

    scores: Scores
    logits: Logits
    chances: Probabilities
    features: Floats  # per review with sentences: the predictor's input


class Scorer:
    """Safe to call from several threads at once. A review's scores depend on it alone."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self._vocabulary = Vocabulary(pack.files[TOKENIZER])
        self._teller = LanguageTeller(self._vocabulary)
        self._splitter = Splitter(self._vocabulary, pack.files[PUNKT])
        self._models = Models(pack)
        self._predictor = Predictor(pack.files.get(PREDICTOR), pack.attributes)

    def score_reviews(self, texts: Sequence[str], sides: Sides | None = None) -> Scores:
        return self.read(texts, sides).scores

    def score_sentences(self, texts: Sequence[str]) -> list[Sentence]:
        """Each text as one English sentence, unsplit, as labelled sentences are."""
        by_text = self.read(texts, split=False).scores.by_review()
        return [found[0] if found else Sentence(0, 0, []) for found in by_text]

    def read(
        self, texts: Sequence[str], sides: Sides | None = None, *, split: bool = True
    ) -> Reading:
        manifest = self.pack.manifest
        words = find_words(texts)
        encoded = self._vocabulary.encode(words)
        languages = np.empty(len(texts), "S3")
        languages[:] = self._teller.languages(texts, words, encoded) if split else ENGLISH

        edges: Indices = self._splitter.split(words, encoded) if split else np.unique(words.first)
        owners = np.searchsorted(words.first, edges[:-1], side="right") - 1
        english = (languages == ENGLISH.encode())[owners]
        owners, firsts, lengths = owners[english], edges[:-1][english], np.diff(edges)[english]
        counts = np.bincount(owners, minlength=len(texts))
        kept = ranges(firsts, lengths)

        logits = self._models.run(encoded.pieces[kept], lengths)
        chances = probabilities(logits, manifest)
        origins = np.repeat(words.starts[firsts], lengths)
        places = WordPlaces(
            np.repeat(np.arange(len(lengths)), lengths),
            words.starts[kept] - origins,
            words.ends[kept] - origins,
            words.is_symbol[kept],
        )
        starts = words.starts[firsts] - words.text_starts[owners]
        ends = starts + places.ends[bounds(lengths)[1:] - 1]
        sentence_sides = (sides or Sides.none(len(texts))).at(owners, starts)
        mentions, opinions = decode(logits, chances, places, sentence_sides, manifest)

        features = pool(logits.vectors, chances, counts[counts > 0])
        predicted = np.zeros((len(texts), len(manifest.attributes)))
        predicted[counts > 0] = self._predictor(features)
        scores = from_columns(
            language=languages,
            predicted=predicted,
            sentences={"review": owners, "start": starts, "end": ends},
            mentions=mentions,
            opinions=opinions,
        )
        return Reading(scores, logits, chances, features)
