"""What the user has stored that shapes an analysis. The pipeline gets it only from its caller."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from absa_tui.analysis.corrections import Correction, CorrectionStore
from absa_tui.analysis.own_topics import OwnTopic, load_topics
from absa_tui.analysis.watch import StoredWatch, Watch


@dataclass(frozen=True)
class SavedData:
    """Empty by default. Sites and column choices shape the reading: see `ReadOptions`."""

    corrections: Sequence[Correction] = ()
    watch: Watch = field(default_factory=Watch)
    topics: Sequence[OwnTopic] = ()

    @classmethod
    def load(cls) -> "SavedData":
        return cls(CorrectionStore().load(), StoredWatch(), load_topics())
