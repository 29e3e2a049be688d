"""Pick one of the groups, or all of them together."""

from collections.abc import Callable

from textual.dom import DOMNode

from absa_tui.analysis import Analysis
from absa_tui.answers import marks
from absa_tui.ui.dialogs.dialog import Chooser
from absa_tui.ui.widgets.finder import Choice

ALL = "All together"


def choose_group(
    over: DOMNode,
    analysis: Analysis,
    then: Callable[[int | None], object],
    *,
    with_all: bool = True,
) -> None:
    """The user's own come first. None stands for all."""
    labels, own = analysis.labels, analysis.own.tolist()
    choices = [
        Choice[int | None](group, labels[group], f"{marks.OWN} yours" if own[group] else "")
        for group in sorted(range(len(labels)), key=lambda group: not own[group])
    ]
    if with_all:
        choices.insert(0, Choice(None, ALL))
    Chooser[int | None]("Business", choices).open(over, then)
