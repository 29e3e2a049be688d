"""How far back "lately" goes."""

from textual.dom import DOMNode

from absa_tui.analysis.options import recent_window
from absa_tui.analysis.settings import Recent
from absa_tui.ui.dialogs.dialog import Chooser, Prompt
from absa_tui.ui.session import Session
from absa_tui.ui.widgets.finder import Choice

_DAYS = (7, 14, 30, 90)
_TYPED = "typed"


def choose_recent(over: DOMNode, session: Session) -> None:
    def chosen(recent: Recent | str) -> None:
        if not isinstance(recent, str):
            session.set_recent(recent)
            return
        note = "A length such as 3 weeks, or the first day, such as 2025-03-15."
        Prompt("Lately", note, lambda text: recent_window(text, session.settings.reading)).open(
            over, session.set_recent
        )

    choices: list[Choice[Recent | str]] = [
        *(Choice[Recent | str](days, f"The last {days} days") for days in _DAYS),
        Choice(_TYPED, "Another length, or since a day…"),
        Choice(None, "Automatic", "the shortest with a few reviews a site"),
    ]
    note = "Counted back from the newest review. All earlier reviews stay as its baseline."
    Chooser[Recent | str]("What counts as lately?", choices, note).open(over, chosen)
