"""Can these ratings be trusted here? How close they come to the sub-ratings in the input."""

import numpy as np

from absa_tui.analysis import Analysis
from absa_tui.answers.once import once
from absa_tui.answers.table import Table, plain
from absa_tui.answers.wording import counted, in_sentence, label, listed
from absa_tui.ratings.sub_ratings import Agreement, agreement

_COLUMNS = ("attribute", "sub_ratings", "sets", "unadapted_error", "error")


@once
def _agreement(analysis: Analysis) -> Agreement:
    return agreement(analysis.scored.imputed, analysis.businesses)


@once
def agreement_note(analysis: Analysis) -> str:
    """Empty if the reviews have no sub-ratings."""
    if not analysis.ratings.sub_ratings.any():
        return ""
    found = _agreement(analysis)
    given = zip(analysis.attributes, found.sub_ratings.tolist(), strict=True)
    names = listed([in_sentence(label(name)) for name, count in given if count])
    used = f"The ratings use {counted(int(found.sub_ratings.sum()), 'sub-rating')} of {names}."
    measured = found.sets > 0
    if not measured.any():
        return f"{used} There are too few to check the ratings against."
    error, unadapted = (
        np.mean(errors[measured]) for errors in (found.error, found.unadapted_error)
    )
    return (
        f"{used} With some hidden in turn, ratings come within about {error:.2f} of their mean"
        f" ({unadapted:.2f} without learning from the rest)."
    )


def sub_ratings_table(analysis: Analysis) -> Table:
    """A row for each attribute that has any."""
    found = _agreement(analysis)
    cells = zip(analysis.attributes, *(plain(getattr(found, n)) for n in _COLUMNS[1:]), strict=True)
    rows = (dict(zip(_COLUMNS, row, strict=True)) for row in cells)
    return Table(_COLUMNS, [row for row in rows if row["sub_ratings"]])
