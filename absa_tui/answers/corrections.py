"""What did I correct?"""

from absa_tui.analysis import Analysis
from absa_tui.answers.table import Table

_COLUMNS = ("text", "attribute", "score", "topic", "incident")


def corrections_table(analysis: Analysis) -> Table:
    """All the user's corrections that suit this pack, from any file, as a labels file."""
    pack = analysis.pack
    suited = (correction for correction in analysis.scored.corrections if correction.suits(pack))
    latest = {one.text: one for one in sorted(suited, key=lambda one: one.belongs_to(pack))}
    rows = [
        dict(zip(_COLUMNS, (text, *label, ", ".join(one.incidents or ()) or None), strict=True))
        for text, one in latest.items()
        for label in one.labels or [(None, None, None)]
    ]
    return Table(_COLUMNS, rows)
