"""Texts in, scores out: the one scoring path of the app and the trainer."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from absa_tui.base.arrays import Floats
from absa_tui.pack import PREDICTOR, PUNKT, TOKENIZER, Pack
from absa_tui.scores import Scores, Sentence, from_columns
from absa_tui.scoring.format1 import SentenceReader
from absa_tui.scoring.outputs import Probabilities
from absa_tui.scoring.predicted import Predictor, pool
from absa_tui.scoring.reader import Reader
from absa_tui.scoring.segmenting import Segmenter
from absa_tui.scoring.sides import Sides
from absa_tui.scoring.vocabulary import Vocabulary


@dataclass(frozen=True)
class Reading:
    """Scores with what they were decoded from."""

    scores: Scores
    vectors: Floats  # per sentence
    chances: Probabilities
    features: Floats  # per review with sentences: the predictor's input


class Scorer:
    """Safe to call from several threads at once. A review's scores depend on it alone."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.vocabulary = Vocabulary(pack.files[TOKENIZER], pack.manifest.common_words)
        self.segmenter = Segmenter(self.vocabulary, pack.files[PUNKT], pack.languages)
        self._reader = SentenceReader(pack) if pack.manifest.version == 1 else Reader(pack)
        self._predictor = Predictor(pack.files.get(PREDICTOR), pack.attributes)

    def score_reviews(self, texts: Sequence[str], sides: Sides | None = None) -> Scores:
        return self.read(texts, sides).scores

    def score_sentences(self, texts: Sequence[str]) -> list[Sentence]:
        """Each text as one sentence, unsplit, as labelled sentences are."""
        by_text = self.read(texts, split=False).scores.by_review()
        return [found[0] if found else Sentence(0, 0, []) for found in by_text]

    def read(
        self, texts: Sequence[str], sides: Sides | None = None, *, split: bool = True
    ) -> Reading:
        segments = self.segmenter.segment(texts, sides, split=split)
        found = self._reader.read(segments)
        scored = segments.sizes > 0
        features = pool(found.vectors, found.chances, segments.sizes[scored])
        predicted = np.zeros((len(texts), len(self.pack.attributes)))
        predicted[scored] = self._predictor(features, segments.languages[scored])
        scores = from_columns(
            language=segments.languages,
            predicted=predicted,
            sentences={"review": segments.reviews, "start": segments.starts, "end": segments.ends},
            mentions=found.mentions,
            opinions=found.opinions,
            incidents=found.incidents,
        )
        return Reading(scores, found.vectors, found.chances, features)
