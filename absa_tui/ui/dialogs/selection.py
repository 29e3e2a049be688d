"""Which reviews to rate, and in what groups."""

from dataclasses import replace
from datetime import date
from functools import partial

import numpy as np
from textual.dom import DOMNode

from absa_tui.analysis.selection import Told, column_names, group_column
from absa_tui.analysis.settings import Selection
from absa_tui.answers.over_time import Days, describe_days, parse_days
from absa_tui.base.read_options import ReadOptions
from absa_tui.ui.dialogs.dialog import Chooser, Prompt, Ticker
from absa_tui.ui.jobs import Jobs
from absa_tui.ui.session import Session
from absa_tui.ui.widgets.finder import Choice

_DATES, _CLEAR = range(2)
_TEXT_ROLES = ("text", "title", "liked", "disliked", "review_id")


def period_prompt(since: date | None, until: date | None, reading: ReadOptions) -> Prompt[Days]:
    note = "Such as 2025, 2025 Q3, 2025-07, 2025-03..2025-08-14 or 2025-03.. (empty for all)."
    return Prompt("Dates", note, partial(parse_days, reading=reading), describe_days(since, until))


def _columns(session: Session) -> list[str]:
    """Those in which two reviews may have the same value."""
    layouts = session.reviews.summary.layouts
    texts = {layout.roles.get(role) for layout in layouts for role in _TEXT_ROLES}
    return [name for name in column_names(session.reviews) if name not in texts]


def choose_grouping(over: DOMNode, session: Session) -> None:
    now = session.settings.selection
    choices = [
        Choice(name, name, "now" if name == (now.group_by or "business") else "")
        for name in _columns(session)
    ]
    Chooser[str]("Group by", choices).open(
        over,
        lambda name: session.select(replace(now, group_by=None if name == "business" else name)),
    )


def choose_filter(over: DOMNode, jobs: Jobs, session: Session) -> None:
    now = session.settings.selection

    def values_of(column: str) -> list[str]:
        return [value for name, value in now.where if name.casefold() == column.casefold()]

    def pick_values(column: str, choices: list[Choice[str]]) -> None:
        others = [pair for pair in now.where if pair[0].casefold() != column.casefold()]
        ticker = Ticker[str](f"Filter by {column}", [Choice("", "Any"), *choices])
        ticker.open(
            over,
            lambda values: session.select(
                replace(now, where=(*others, *((column, v) for v in values if all(values))))
            ),
        )

    def listed(column: str) -> list[Choice[str]]:
        none_yet = Told(np.empty(0, "S3"), session.pack.languages)
        labels = group_column(Selection(group_by=column), session.reviews, none_yet).labels
        kept = values_of(column)
        return [Choice(label, label, "now" if label in kept else "") for label in labels]

    def chosen(what: str | int) -> None:
        if isinstance(what, str):
            jobs.start("values", lambda: listed(what), lambda found: pick_values(what, found))
        elif what == _CLEAR:
            session.select(Selection())
        else:
            period_prompt(now.since, now.until, session.settings.reading).open(
                over, lambda days: session.select(replace(now, since=days[0], until=days[1]))
            )

    choices: list[Choice[str | int]] = [
        Choice(_DATES, "Dates", describe_days(now.since, now.until)),
        *(Choice[str | int](name, name, ", ".join(values_of(name))) for name in _columns(session)),
    ]
    if now.describe():
        choices.insert(0, Choice(_CLEAR, "Clear the filter"))
    note = "Every tab and every export follows the filter."
    Chooser[str | int]("Filter", choices, note).open(over, chosen)
