"""Gather the answers that a report draws, and fill its templates."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from absa_tui.analysis import Analysis
from absa_tui.answers.brief import brief
from absa_tui.answers.brief_sections import site_brief
from absa_tui.answers.changes import Change, changes_of, no_changes
from absa_tui.answers.incidents import Incidents, incidents
from absa_tui.answers.norms import norms_source
from absa_tui.answers.points import Brief
from absa_tui.answers.profile import profiles
from absa_tui.answers.provenance import demo_notice, method_notes, provenance
from absa_tui.answers.ranking import league
from absa_tui.answers.topics import complained
from absa_tui.export.report.incident_list import open_by_kind
from absa_tui.export.report.quoting import excerpts
from absa_tui.export.report.site_page import SiteReport, site_page
from absa_tui.export.report.templating import report_template

PAGES = 50  # sites with a page of their own in a report on all; the league table has every one
CHANGED_SITES = 15


class Report:
    """What all sites share is gathered once, so that a report for each costs only its own."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis, scheme = analysis, analysis.scheme
        self._all_incidents = incidents(analysis)
        self._shared = {
            "analysis": analysis,
            "names": analysis.labels,
            "ratings": analysis.ratings,
            "profiles": profiles(analysis),
            "complained": complained(analysis),
            "league": league(analysis),
            "subjects": {one.name for one in scheme.topics}
            | {one.name for one in scheme.incidents},
            "excerpts": partial(excerpts, analysis),
            "norms_source": norms_source(analysis),
            "notice": demo_notice(analysis),
            "method": method_notes(analysis),
        }

    def write(self, path: Path, site: int | None) -> None:
        """On one site, or with None on all."""
        analysis = self._analysis
        facts = provenance(analysis, site)
        if len(analysis.labels) == 1:
            site = 0
        opening, reported = brief(analysis, site, self._all_incidents), self._incidents(site)
        paged = self._paged(opening) if site is None else [site]
        changes = self._changes(site)
        page = report_template().generate(
            self._shared,
            site=site,
            brief=opening,
            incident_summary=reported.summary,
            incident_lists=open_by_kind(analysis, reported),
            changes=changes,
            changes_left_out=len(changes_of(analysis, site)) - sum(map(len, changes.values())),
            no_changes="" if changes else no_changes(analysis, site),
            paged=paged,
            pages=self._pages(paged, opening),
            facts=facts,
        )
        with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
            file.writelines(page)

    def _incidents(self, site: int | None) -> Incidents:
        """A rival's incidents are on its own page only."""
        found, own = self._all_incidents, self._analysis.own
        if site is not None:
            return found.of_group(site)
        return found.take(own[found.groups]) if own.any() else found

    def _changes(self, site: int | None) -> dict[int, list[Change]]:
        """By site: the own ones first, and otherwise the one with the steepest worsening."""
        analysis = self._analysis
        changed = dict.fromkeys(change.group for change in changes_of(analysis, site))
        shown = sorted(changed, key=lambda group: not analysis.own[group])[:CHANGED_SITES]
        return {group: changes_of(analysis, group) for group in shown}

    def _paged(self, opening: Brief) -> list[int]:
        """The brief's sites; then, best first, the most reviewed that there is room for."""
        analysis, briefed = self._analysis, [site.group for site in opening.sites]
        others = [group for group in league(analysis) if group not in briefed]
        by_size = sorted(others, key=lambda group: -analysis.ratings.reviews[group])
        largest = set(by_size[: max(PAGES - len(briefed), 0)])
        return briefed + [group for group in others if group in largest]

    def _pages(self, groups: list[int], opening: Brief) -> Iterator[SiteReport]:
        briefs = {site.group: site for site in opening.sites}
        for group in groups:
            own = briefs.get(group) or site_brief(self._analysis, group, self._all_incidents)
            yield site_page(self._analysis, own)
