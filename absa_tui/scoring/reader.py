"""Read sentences in their reviews into mentions, opinions and incidents."""

import numpy as np

from absa_tui.base.arrays import Floats, bounds
from absa_tui.pack import Manifest, Pack
from absa_tui.scores import Columns
from absa_tui.scoring.features import word_features
from absa_tui.scoring.mentions import attribute_chances, mentions_over
from absa_tui.scoring.models import Models
from absa_tui.scoring.opinions import find_opinions
from absa_tui.scoring.outputs import Findings, LinkWeights, WordOutputs, odds
from absa_tui.scoring.passages import cut_passages
from absa_tui.scoring.segmenting import Segments
from absa_tui.scoring.verdicts import find_verdicts


class Reader:
    def __init__(self, pack: Pack) -> None:
        self._manifest, self.models = pack.manifest, Models(pack)

    def run(self, segments: Segments) -> tuple[WordOutputs, Floats]:
        features = word_features(segments.pieces, segments.shapes, segments.lengths, segments.sides)
        return self.models.run(features, cut_passages(segments.lengths, segments.sizes))

    def read(self, segments: Segments) -> Findings:
        return decode(segments, *self.run(segments), self.models.links, self._manifest)


def decode(
    segments: Segments, words: WordOutputs, vectors: Floats, links: LinkWeights, manifest: Manifest
) -> Findings:
    edges = bounds(segments.lengths)
    chances, dominance = attribute_chances(words, edges, manifest)
    verdicts = find_verdicts(words, edges, chances, manifest)
    opinions = find_opinions(verdicts, words, segments.words, links, manifest)
    mentions, ordered = mentions_over(opinions, chances, dominance, manifest)
    incidents = _incidents(np.add.reduceat(odds(words.incidents), edges[:-1]), manifest)
    return Findings(vectors, chances, mentions, ordered, incidents)


def _incidents(sentence_odds: Floats, manifest: Manifest) -> Columns:
    chances = sentence_odds / (1 + sentence_odds)
    thresholds = [manifest.incident_thresholds[kind.code] for kind in manifest.scheme.incidents]
    sentences, kinds = np.nonzero(chances >= thresholds)
    return {"sentence": sentences, "kind": kinds, "confidence": chances[sentences, kinds]}
