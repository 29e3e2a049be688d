"""Read with a format 1 pack, whose models take one sentence at a time and know no topics."""

from absa_tui.pack import Pack
from absa_tui.scoring.format1.decoding import decode, probabilities
from absa_tui.scoring.format1.models import SentenceModels
from absa_tui.scoring.outputs import Findings
from absa_tui.scoring.segmenting import Segments


class SentenceReader:
    def __init__(self, pack: Pack) -> None:
        self._manifest, self._models = pack.manifest, SentenceModels(pack)

    def read(self, segments: Segments) -> Findings:
        logits = self._models.run(segments.pieces, segments.lengths)
        chances = probabilities(logits, self._manifest)
        mentions, opinions = decode(logits, chances, segments.words, segments.sides, self._manifest)
        return Findings(logits.vectors, chances, mentions, opinions, incidents=None)
