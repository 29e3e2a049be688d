"""Gather what the report says, and fill its templates."""

from functools import cache, cached_property
from pathlib import Path
from typing import Any

import jinja2
import numpy as np

from absa_tui.analysis import Analysis
from absa_tui.answers.over_time import recent_changes
from absa_tui.answers.priorities import priorities
from absa_tui.answers.profile import explain_correction, profiles
from absa_tui.answers.provenance import demo_notice, method_notes, provenance
from absa_tui.answers.themes import themes
from absa_tui.answers.urgent import urgent
from absa_tui.base.arrays import Indices
from absa_tui.base.console import harmless
from absa_tui.export.report import quoting
from absa_tui.export.report.trend_chart import trend_chart
from absa_tui.ratings.arrays import ratio
from absa_tui.ratings.rating import FEW_MENTIONS

DETAILED = 50  # groups with a page of their own, in a report on all; the league table has every one
CHANGES_LISTED = 40
THEMES_LISTED = 3  # per attribute and side


@cache
def _template() -> jinja2.Template:
    def as_text(value: Any) -> Any:
        return harmless(value) if type(value) is str else value

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        finalize=as_text,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.tests["known"] = lambda value: value is not None and not np.isnan(value)
    environment.filters |= {
        "count": lambda number, noun: f"{number:,} {noun}{_ending(noun) * (int(number) != 1)}",
        "day": lambda day: f"{day.day} {day:%b %Y}",
        "rating": lambda value: "–" if np.isnan(value) else f"{value:.1f}",
        "share": lambda value: "–" if np.isnan(value) else f"{value:.0%}",
        "signed": lambda value: f"{value:+z.2f}".replace("-", "−"),
        "label": lambda name: name[:1].upper() + name[1:].replace("_", " "),
        "on_scale": lambda value: f"{(value - 1) * 25:.1f}%",
    }
    return environment.get_template("report.html")


def _ending(noun: str) -> str:
    return "es" if noun.endswith("s") else "s"


class Report:
    """What all groups share is computed once, so that a report for each costs little more."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.profiles = profiles(analysis)
        self.drivers = priorities(analysis)
        self.changes = recent_changes(analysis)
        self.urgent = urgent(analysis)

    def write(self, path: Path, group: int | None) -> None:
        analysis = self.analysis
        chosen = analysis.groups >= 0 if group is None else analysis.groups == group
        dates = analysis.reviews.dates[chosen & ~np.isnat(analysis.reviews.dates)]
        alarming = self.urgent.sentences
        alarming = alarming[chosen[analysis.scores.sentences.review[alarming]]]
        detailed = self._detailed() if group is None else [group]
        page = _template().stream(
            report=self,
            analysis=analysis,
            ratings=analysis.ratings,
            noun="group" if analysis.selection.group_by else "business",
            site=group,
            few=FEW_MENTIONS,
            review_count=int(chosen.sum()),
            period=(dates.min().item(), dates.max().item()) if len(dates) else None,
            detailed=detailed,
            sections=map(self._section, detailed),
            tested=not np.isnan(self.changes.q if group is None else self.changes.q[group]).all(),
            changes=self._changes(group),
            changes_listed=CHANGES_LISTED,
            urgent=quoting.urgent_quotes(analysis, alarming, self.urgent.terms),
            notice=demo_notice(analysis),
            facts=provenance(analysis, group),
            notes=method_notes(analysis),
        )
        with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
            file.writelines(page)

    @cached_property
    def league(self) -> list[int]:
        """The groups, best first; last, those with nothing to rate."""
        ranking = self.analysis.ratings.ranking
        overall = ratio(np.nansum(ranking, axis=1), (~np.isnan(ranking)).sum(axis=1))
        overall[self.analysis.ratings.reviews == 0] = np.nan
        return [int(group) for group in np.argsort(-overall, kind="stable")]

    @cached_property
    def rated(self) -> list[int]:
        return [group for group in self.league if self.analysis.ratings.reviews[group]]

    @cached_property
    def ranks(self) -> Indices:
        """[groups, attributes], from 1."""
        ratings = self.analysis.ratings
        ranking = np.where(ratings.reviews[:, None] > 0, ratings.ranking, np.nan)
        return (-ranking).argsort(axis=0, kind="stable").argsort(axis=0) + 1

    def _detailed(self) -> list[int]:
        reviews = self.analysis.ratings.reviews
        largest = set(sorted(self.rated, key=lambda group: -reviews[group])[:DETAILED])
        return [group for group in self.rated if group in largest]

    def _changes(self, group: int | None) -> list[tuple[int, int]]:
        """Group and attribute of each, the steepest drop first."""
        cells = [(g, a) for g, a in np.argwhere(self.changes.found).tolist() if group in (None, g)]
        return sorted(cells, key=lambda cell: self.changes.difference.estimate[cell])

    def to_fix(self, group: int) -> list[int]:
        """The attributes with something to gain, the most first."""
        gain = self.drivers.gain[group]
        return [int(at) for at in np.argsort(-gain, kind="stable") if gain[at] >= 0.005]

    def _section(self, group: int) -> dict[str, Any]:
        analysis, ratings = self.analysis, self.analysis.ratings
        moved = np.abs(ratings.corrected[group] - ratings.mentioned[group]) * ~ratings.thin[group]
        return {
            "group": group,
            "note": explain_correction(analysis, group, int(np.nan_to_num(moved).argmax())),
            "themes": themes(analysis, group, THEMES_LISTED),
            "trend": trend_chart(analysis, group),
            "worst": quoting.telling_quotes(analysis, group, praise=False),
            "best": quoting.telling_quotes(analysis, group, praise=True),
        }
