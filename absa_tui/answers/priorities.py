"""What do we fix first? The stars that go with closing the gap to the best peers."""

import numpy as np

from absa_tui.analysis import Analysis
from absa_tui.answers.table import Table, by_attribute
from absa_tui.ratings import Drivers, drivers


def priorities(analysis: Analysis) -> Drivers:
    return drivers(analysis.scored.evidence, analysis.groups, len(analysis.labels), analysis.seed)


def priorities_table(analysis: Analysis) -> Table:
    found = priorities(analysis)
    rank = (-found.gain).argsort(axis=1, kind="stable").argsort(axis=1) + 1
    fields = ("gain", "low", "high", "score", "target", "mention_rate", "slope")
    values = {"rank": np.where(np.isnan(found.gain), np.array(None), rank)}
    values |= {name: getattr(found, name) for name in fields}
    return by_attribute(analysis.labels, analysis.attributes, values)
