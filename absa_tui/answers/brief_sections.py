"""One site's part of the brief."""

from datetime import timedelta

from absa_tui.analysis import Analysis
from absa_tui.answers import wording
from absa_tui.answers.changes import Change, changes_of, no_changes
from absa_tui.answers.incidents import Incidents
from absa_tui.answers.lately import Window, lately, recent_window
from absa_tui.answers.open_incidents import open_incidents
from absa_tui.answers.peers import peers
from absa_tui.answers.phrases import fresh_quote, phrases
from absa_tui.answers.points import Point, Section, SiteBrief, Tone
from absa_tui.answers.problems import Finding, most_said, no_problems, problems, strengths
from absa_tui.answers.standing import standing

PROBLEMS, CHANGES = 3, 3  # listed for a site
WORTH_A_DOUBT = 0.03  # stars; a smaller problem that may be chance is left to the full list
NEAR = 0.8  # of the peers' share; with no strength, praise that reaches this is named
CHANGE_AGE = timedelta(2 * 365)


def site_brief(analysis: Analysis, group: int, all_incidents: Incidents) -> SiteBrief:
    name = analysis.labels[group]
    if not peers(analysis).present[group]:
        nothing = Point("None of its reviews has been scored.", group)
        return SiteBrief(group, name, [Section("standing", "Standing", [nothing])])

    window, reported = recent_window(analysis), all_incidents.of_group(group)
    incident_points = open_incidents(analysis, group, window, reported)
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
    def point(found: Finding, tone: Tone) -> Point:
        quote = fresh_quote(analysis, found.wanted, quoted)
        doubt = " The gap may be chance." if found.in_doubt and not found.praised else ""
        detail = wording.quoted(phrases(analysis, found.wanted))
        return Point(f"{found.line}.{doubt}", group, found.topic, detail, quote, found.wanted, tone)

    worst = problems(analysis, group)
    worst = [one for one in worst if not one.in_doubt or one.gain >= WORTH_A_DOUBT][:PROBLEMS]
    taken = {one.topic for one in worst}
    ahead = [one for one in strengths(analysis, group) if not (one.in_doubt or one.topic in taken)]
    liked = most_said(analysis, group, praised=True)
    liked = [one for one in liked if not (one.topic in taken or one.rate < NEAR * one.peer_rate)]
    best, is_ahead = (ahead or liked)[:1], bool(ahead)
    to_fix = [point(one, "bad") for one in worst] or [Point(no_problems(analysis, group), group)]
    return [
        Section("problems", "Problems", to_fix),
        Section(
            "strength",
            "Strength" if is_ahead else "Praised",
            [point(one, "good" if is_ahead else "") for one in best],
        ),
    ]


def fresh_changes(analysis: Analysis, group: int | None, window: Window) -> list[Change]:
    """Those that still hold and are not yet history, the worst first."""
    found = changes_of(analysis, group)
    return [one for one in found if one.ongoing and window.until - one.since <= CHANGE_AGE]


def _changes(analysis: Analysis, group: int, window: Window) -> list[Point]:
    if not changes_of(analysis, group):
        return [Point(no_changes(analysis, group), group)]
    fresh = fresh_changes(analysis, group, window)
    points = [
        Point(
            one.sentence, group, one.topic, wanted=one.wanted, tone="bad" if one.worse else "good"
        )
        for one in fresh[:CHANGES]
    ]
    return points or [Point("No lasting change in the last two years.", group)]
