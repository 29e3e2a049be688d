"""The open incidents that the report has room for, kind by kind."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np

from absa_tui.analysis import Analysis
from absa_tui.answers.incidents import Incidents
from absa_tui.answers.lately import recent_window
from absa_tui.export.report.quoting import Excerpt, excerpts

NEWEST = 3  # of each kind; more if they are new
MOST = 20


@dataclass(frozen=True)
class ListedIncident:
    excerpt: Excerpt
    note: str
    is_new: bool  # in the brief's recent window
    clustered: bool
    watched: bool


@dataclass(frozen=True)
class KindList:
    name: str
    count: int
    newest: list[ListedIncident]


def open_by_kind(analysis: Analysis, found: Incidents) -> list[KindList]:
    """In the order of `found`: the gravest kind first, and within it the newest."""
    found, window = found.take(~found.handled), recent_window(analysis)
    is_new = found.dates >= np.datetime64(window.since) if window else np.zeros(len(found), bool)
    lists = []
    for _, run in groupby(range(len(found)), lambda row: found.kinds[row]):
        rows = list(run)
        shown = rows[: min(max(NEWEST, int(is_new[rows].sum())), MOST)]
        newest = [
            ListedIncident(
                excerpt,
                found.note(row),
                is_new=bool(is_new[row]),
                clustered=bool(found.cluster[row]),
                watched=bool(found.watched[row]),
            )
            for row, excerpt in zip(shown, excerpts(analysis, found.sentences[shown]), strict=True)
        ]
        lists.append(KindList(found.name(rows[0]), len(rows), newest))
    return lists
