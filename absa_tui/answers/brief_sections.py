"""One site's part of the brief."""

from datetime import timedelta

import numpy as np

from absa_tui.analysis import Analysis
from absa_tui.answers import wording
from absa_tui.answers.changes import changes_of, no_changes
from absa_tui.answers.incidents import Incidents, incidents
from absa_tui.answers.lately import Window, lately, recent_window
from absa_tui.answers.peers import peers
from absa_tui.answers.phrases import fresh_quote, phrases
from absa_tui.answers.points import Point, Section, SiteBrief, Tone
from absa_tui.answers.problems import Finding, most_said, no_problems, problems, strengths
from absa_tui.answers.quotes import QuoteFilter, addresses
from absa_tui.answers.standing import standing
from absa_tui.base.arrays import Indices

PROBLEMS, CHANGES, INCIDENTS = 3, 3, 3  # listed for a site
WORTH_A_DOUBT = 0.03  # stars; a smaller problem that may be chance is left to the full list
INCIDENT_AGE = timedelta(365)  # older open ones are only counted
CHANGE_AGE = timedelta(2 * 365)


def site_brief(analysis: Analysis, group: int) -> SiteBrief:
    name = analysis.labels[group]
    if not peers(analysis).present[group]:
        nothing = Point("None of its reviews has been scored.", group)
        return SiteBrief(group, name, [Section("standing", "Standing", [nothing])])

    window, reported = recent_window(analysis), incidents(analysis, group)
    incident_points = _open_incidents(analysis, group, window, reported)
    quoted = {point.quote for point in incident_points}
    sections = [
        Section("standing", "Standing", standing(analysis, group)),
        *_problems_and_strength(analysis, group, quoted),
        Section("changes", "Changes", _changes(analysis, group, window) if window else []),
        Section("incidents", "Incidents", incident_points),
        Section(
            "lately", "Lately", lately(analysis, group, window, reported, quoted) if window else []
        ),
    ]
    return SiteBrief(group, name, [section for section in sections if section.points])


def _problems_and_strength(
    analysis: Analysis, group: int, quoted: set[int | None]
) -> list[Section]:
    def point(found: Finding) -> Point:
        quote = fresh_quote(analysis, found.wanted, quoted)
        doubt = " The gap may be chance." if found.in_doubt and not found.praised else ""
        detail = wording.quoted(phrases(analysis, found.wanted))
        tone: Tone = "good" if found.praised else "bad"
        return Point(f"{found.line}.{doubt}", group, found.topic, detail, quote, found.wanted, tone)

    worst = problems(analysis, group)
    worst = [one for one in worst if not one.in_doubt or one.gain >= WORTH_A_DOUBT][:PROBLEMS]
    taken = {one.topic for one in worst}
    heading, best = "Strength", [one for one in strengths(analysis, group) if not one.in_doubt]
    if all(one.topic in taken for one in best):
        heading, best = "Most praised", most_said(analysis, group, praised=True)
    best = [one for one in best if one.topic not in taken][:1]
    to_fix = list(map(point, worst)) or [Point(no_problems(analysis, group), group)]
    return [
        Section("problems", "Problems", to_fix),
        Section("strength", heading, list(map(point, best))),
    ]


def _changes(analysis: Analysis, group: int, window: Window) -> list[Point]:
    """Those that still hold and are not yet history, the worst first."""
    found = changes_of(analysis, group)
    if not found:
        return [Point(no_changes(analysis, group), group)]
    fresh = [one for one in found if one.ongoing and window.until - one.since <= CHANGE_AGE]
    points = [
        Point(
            one.sentence, group, one.topic, wanted=one.wanted, tone="bad" if one.worse else "good"
        )
        for one in fresh[:CHANGES]
    ]
    return points or [Point("No lasting change in the last two years.", group)]


def _open_incidents(
    analysis: Analysis, group: int, window: Window | None, reported: Incidents
) -> list[Point]:
    """Those of the recent window first, then the sure ones of the last year, the gravest first."""
    found = reported.take(~reported.handled)
    if not len(found):
        return [Point(reported.summary, group)] if reported.known else []
    is_old, is_new = np.zeros((2, len(found)), bool)
    if window:
        is_old = found.dates < np.datetime64(window.until) - np.timedelta64(INCIDENT_AGE)
        is_new = found.dates >= np.datetime64(window.since)
    order = np.argsort(~is_new, kind="stable")
    listed = order[(is_new | ~(is_old | found.unsure))[order]][:INCIDENTS]

    def behind(sentences: Indices) -> QuoteFilter:
        return QuoteFilter(group, unlabelled=True, among=addresses(analysis, sentences))

    points = []
    for row in listed.tolist():
        day = found.dates[row].item()
        said = ", ".join(filter(None, [found.name(row), day and wording.day(day), found.note(row)]))
        sentence = found.sentences[row : row + 1]
        points.append(Point(f"{said}.", group, None, "", int(sentence[0]), behind(sentence), "bad"))
    rest = found.take(np.setdiff1d(np.arange(len(found)), listed))
    if len(rest):
        said = f"{len(rest):,} more" if points else f"{len(rest):,} older or unsure"
        said += f" {'report is' if len(rest) == 1 else 'reports are'} open ({rest.by_kind})."
        points.append(Point(said, group, wanted=behind(rest.sentences)))
    return points
