"""What the report shows of one site."""

from dataclasses import dataclass

from absa_tui.analysis import Analysis
from absa_tui.answers.dishes import Subject, dishes, staff
from absa_tui.answers.norms import norm_notes
from absa_tui.answers.peers import PeerKind, peers
from absa_tui.answers.phrases import phrases, telling_quotes
from absa_tui.answers.points import SiteBrief
from absa_tui.answers.problems import Finding, problems, strengths
from absa_tui.answers.wording import quoted
from absa_tui.export.report.charts import TrendChart, trend_chart
from absa_tui.export.report.quoting import Excerpt, excerpts

PROBLEMS, STRENGTHS, DISHES, STAFF = 6, 4, 8, 6  # the most that are listed
QUOTES = 3  # of each problem


@dataclass(frozen=True)
class Listed:
    finding: Finding
    phrases: str
    excerpts: list[Excerpt]


@dataclass(frozen=True)
class SiteReport:
    brief: SiteBrief
    peers: PeerKind
    norms: list[str]  # per attribute; empty where there are peers to compare with
    problems: list[Listed]
    strengths: list[Listed]
    dishes: list[Subject]
    staff: list[Subject]
    trend: TrendChart | None


def site_page(analysis: Analysis, brief: SiteBrief) -> SiteReport:
    group = brief.group
    kind = peers(analysis).kind(group)
    return SiteReport(
        brief,
        kind,
        norm_notes(analysis, group) if kind == "typical" else [],
        [_listed(analysis, one) for one in problems(analysis, group)[:PROBLEMS]],
        [_listed(analysis, one) for one in strengths(analysis, group)[:STRENGTHS]],
        dishes(analysis, group)[:DISHES],
        staff(analysis, group)[:STAFF],
        trend_chart(analysis, group),
    )


def _listed(analysis: Analysis, finding: Finding) -> Listed:
    shown = []
    if not finding.praised:
        shown = excerpts(analysis, telling_quotes(analysis, finding.wanted, QUOTES), finding.topic)
    return Listed(finding, quoted(phrases(analysis, finding.wanted)), shown)
