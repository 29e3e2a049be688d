"""The page to send on Monday: each own site in plain sentences."""

from collections.abc import Iterator

import numpy as np

from absa_tui.analysis import Analysis
from absa_tui.answers import wording
from absa_tui.answers.brief_sections import fresh_changes, site_brief
from absa_tui.answers.incidents import WATCHED_TERM, Incidents, incidents
from absa_tui.answers.lately import recent_window
from absa_tui.answers.norms import norms_source
from absa_tui.answers.peers import peers
from absa_tui.answers.points import Brief, Point, Section
from absa_tui.answers.problems import problems
from absa_tui.answers.quotes import QuoteFilter, addresses, quotes, review_rows
from absa_tui.answers.ranking import league
from absa_tui.answers.table import Row, Table

MOST_OWN, MOST_UNMARKED = 50, 8  # sites in one brief
_SITES_NAMED = 3

_STARS_NOTE = (
    "The stars after a problem are how much lower the average rating is with those extra"
    " complaints: an association, not a promise."
)


def brief(
    analysis: Analysis, group: int | None = None, all_incidents: Incidents | None = None
) -> Brief:
    """Of one site, or of the own ones, or with none marked of those that rank lowest.

    A caller that makes many briefs gives `all_incidents`, so that the stored marks are read once.
    """
    if all_incidents is None:
        all_incidents = incidents(analysis)
    own, has_own = analysis.own, analysis.own.any()
    if group is None:
        due = [one for one in reversed(league(analysis)) if own[one] or not has_own]
    else:
        due = [group]
    covered = due[: MOST_OWN if has_own else MOST_UNMARKED]
    sites = [site_brief(analysis, one, all_incidents) for one in covered]
    if not league(analysis):
        return Brief("Brief", "No review has been scored.", [], sites, "")

    headlines = list(_headlines(analysis, due, all_incidents)) if len(due) > 1 else []
    notes = []
    if len(covered) < len(due):
        notes.append(f"These are the {len(covered)} of {len(due):,} that rank lowest.")
    if any(problems(analysis, one) for one in covered):
        notes.append(_STARS_NOTE)
    if peers(analysis).kind(due[0]) == "typical":
        notes.append(norms_source(analysis))
    title = f"Brief for {analysis.labels[due[0]]}" if len(due) == 1 else "Brief"
    window = str(recent_window(analysis) or "")
    return Brief(title, _scope(analysis, due), headlines, sites, " ".join(notes), window)


def _scope(analysis: Analysis, groups: list[int]) -> str:
    found = peers(analysis)
    noun = "group" if analysis.selection.group_by else "site"
    rows = np.concatenate([review_rows(analysis, QuoteFilter(group)) for group in groups])
    said = wording.counted(len(rows), "review")
    if len(groups) > 1:
        said += f" of {'your ' if found.own.any() else ''}{wording.counted(len(groups), noun)}"
    dates, window = analysis.reviews.dates[rows], recent_window(analysis)
    if window and len(dates := dates[dates <= np.datetime64(window.until)]):
        said += f", from {wording.day(dates.min().item())} to {wording.day(dates.max().item())}"
    kind = found.kind(groups[0])
    if kind == "rivals":
        rival = "rival group" if analysis.selection.group_by else "rival"
        said += f", against {wording.counted(int(found.rivals.sum()), rival)}"
    elif kind == "others" and len(groups) == 1:
        said += f", against {wording.counted(int(found.present.sum()) - 1, f'other {noun}')}"
    elif kind == "others":
        said += ", each against the others"
    return f"{said}."


def _headlines(analysis: Analysis, groups: list[int], found: Incidents) -> Iterator[Section]:
    """What to read first in a brief of several sites."""
    if window := recent_window(analysis):
        is_new = (found.dates >= np.datetime64(window.since)) & np.isin(found.groups, groups)
        found = found.take(is_new & ~found.handled & (found.kinds != WATCHED_TERM))
        if len(found):
            kinds: dict[int, dict[str, None]] = {}
            for kind, group in zip(found.kinds.tolist(), found.groups.tolist(), strict=True):
                kinds.setdefault(group, {})[found.known[kind].in_words] = None
            named = [
                f"{wording.listed([*own])} at {analysis.labels[g]}" for g, own in kinds.items()
            ]
            if len(named) > _SITES_NAMED + 1:
                named[_SITES_NAMED:] = [f"more at {len(named) - _SITES_NAMED:,} other sites"]
            count = wording.counted(len(found), "open incident report")
            said = f"{count} since {wording.day(window.since)}: {wording.listed(named)}."
            wanted = QuoteFilter(unlabelled=True, among=addresses(analysis, found.sentences))
            yield Section("incidents", "Urgent", [Point(said, int(found.groups[0]), wanted=wanted)])
        covered = set(groups)
        changes = (one for one in fresh_changes(analysis, None, window) if one.group in covered)
        if (change := next(changes, None)) and change.worse:
            said = f"The worst change is at {analysis.labels[change.group]}. {change.sentence}"
            yield Section("changes", "New", [Point(said, change.group, wanted=change.wanted)])
    clear = [one for group in groups for one in problems(analysis, group)[:1] if one.clear]
    if clear:
        worst = max(clear, key=lambda one: one.gain)
        assert worst.group is not None
        said = f"The costliest problem is at {analysis.labels[worst.group]}. {worst.line}."
        yield Section("problems", "Fix first", [Point(said, worst.group, wanted=worst.wanted)])


def brief_table(
    analysis: Analysis, group: int | None = None, all_incidents: Incidents | None = None
) -> Table:
    """A row for each sentence. The opening and closing ones have no business."""
    columns = ("business", "section", "text", "detail", "quote")

    def rows() -> Iterator[Row]:
        found, blank = brief(analysis, group, all_incidents), dict.fromkeys(columns)
        yield from (blank | {"section": found.title, "text": text} for text in found.intro)
        for site in found.sites:
            for section in site.sections:
                for point in section.points:
                    quote = None if point.quote is None else quotes(analysis, [point.quote])[0].text
                    cells = site.name, section.heading, point.text, point.detail or None, quote
                    yield dict(zip(columns, cells, strict=True))
        if found.more:
            yield blank | {"section": "Notes", "text": found.more}

    return Table(columns, rows())
