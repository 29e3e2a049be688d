"""A site's open incidents as its brief tells them: a line for each kind."""

from datetime import timedelta

import numpy as np

from absa_tui.analysis import Analysis
from absa_tui.answers import wording
from absa_tui.answers.incidents import CLUSTER_DAYS, Incidents
from absa_tui.answers.lately import Window
from absa_tui.answers.points import Point
from absa_tui.answers.quotes import QuoteFilter, addresses

KINDS_LISTED = 3
LISTED_AGE = timedelta(365)  # older ones are only counted


def open_incidents(
    analysis: Analysis, group: int, window: Window | None, reported: Incidents
) -> list[Point]:
    """Those of the recent window and the sure ones of the last year; kinds with new ones first."""
    found = reported.take(~reported.handled)
    if not len(found):
        return [Point(reported.summary, group)] if reported.known else []
    is_old, is_new = np.zeros((2, len(found)), bool)
    if window:
        is_old = found.dates < np.datetime64(window.until) - np.timedelta64(LISTED_AGE)
        is_new = found.dates >= np.datetime64(window.since)
    is_due = is_new | ~(is_old | found.unsure)
    kinds = list(dict.fromkeys([*found.kinds[is_new], *found.kinds[is_due]]))[:KINDS_LISTED]

    def behind(some: Incidents) -> QuoteFilter:
        return QuoteFilter(group, unlabelled=True, among=addresses(analysis, some.sentences))

    points = []
    for kind in kinds:
        own = found.take(is_due & (found.kinds == kind))
        quote = int(own.sentences[own.unsure.argmin()])  # the newest sure one
        points.append(Point(_line(own), group, quote=quote, wanted=behind(own), tone="bad"))
    rest = found.take(~(is_due & np.isin(found.kinds, kinds)))
    if len(rest):
        count = wording.counted(len(rest), "more report" if points else "older or unsure report")
        said = f"{count} {'is' if len(rest) == 1 else 'are'} open ({rest.by_kind})."
        points.append(Point(said, group, wanted=behind(rest)))
    return points


def _line(own: Incidents) -> str:
    """Of some incidents of one kind."""
    said = wording.counted(len(set(own.reviews.tolist())), "review")
    days = sorted(set(filter(None, own.dates.tolist())))
    if len(days) > 1:
        said += f" from {wording.day(days[0])} to {wording.day(days[-1])}"
    elif days:
        said += f" on {wording.day(days[0])}"
    notes = [wording.quoted(list(dict.fromkeys(filter(None, own.watched))))]
    if own.unsure.all():
        notes.append("unsure")
    if own.cluster.any():
        notes.append(f"a cluster of {own.cluster.max()} within {CLUSTER_DAYS} days")
    note = "; ".join(filter(None, notes))
    return f"{own.name(0)}: {said} ({note})." if note else f"{own.name(0)}: {said}."
