"""What do we fix first? The stars that go with closing the gap to the best peers."""

from absa_tui.analysis import Analysis
from absa_tui.ratings import Drivers, drivers


def priorities(analysis: Analysis) -> Drivers:
    return drivers(analysis.scored.evidence, analysis.groups, len(analysis.labels), analysis.seed)
