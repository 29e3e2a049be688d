"""One topic: the league of all sites on it, and the trend and words of the one in hand."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from absa_tui.answers.problems import Finding, finding
from absa_tui.answers.profile import Overview
from absa_tui.answers.ranking import topic_league
from absa_tui.answers.topic_trend import topic_trend
from absa_tui.answers.topics import topic_rates
from absa_tui.ratings import Period
from absa_tui.ui.dialogs.groups import ALL
from absa_tui.ui.dialogs.topics import choose_topic
from absa_tui.ui.drawing.findings import FindingTable, finding_details
from absa_tui.ui.drawing.periods import Periods, next_period
from absa_tui.ui.drawing.ratings import group_title
from absa_tui.ui.drawing.text import Part, clickable, line, press, rule, wrap
from absa_tui.ui.session import Session
from absa_tui.ui.views.chips import ChipView
from absa_tui.ui.views.navigation import DETAILS_KEY, OWN_KEY, TOPIC_KEY, sideways
from absa_tui.ui.widgets.canvas import Canvas
from absa_tui.ui.widgets.excerpts import IN_THEIR_WORDS, Excerpts
from absa_tui.ui.widgets.rows import Rows

_ROOMY = 26  # lines


@dataclass(frozen=True)
class TopicLeague:
    groups: list[int]  # the best first
    together: Finding  # of them all
    most: float  # the greatest share to make room for
    longest_name: int


class TopicPage(ChipView[TopicLeague]):
    """The first row is of all together, where there are several."""

    NAME, QUESTION = "Topic", "Who does best on this?"
    POOLS = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "quotes", "sentences", tooltip="Read these sentences"),
        *sideways("step_chip", "side"),
        TOPIC_KEY,
        Binding("s", "period", "period", tooltip="By quarter, month or year"),
        DETAILS_KEY,
        OWN_KEY,
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._rows, self._excerpts = Rows(self.painting(self._row), "upper"), Excerpts("aside")
        self._chart = Canvas(self._plot, "chart")
        self._groups: list[int | None] = []
        self._period: Period = "quarter"
        self._periods: Periods | None = None
        self._charted: Hashable = None

    def body(self) -> ComposeResult:
        yield self.chip_row()
        with Horizontal():
            with Vertical():
                yield Canvas(self.drawing(self._header), "columns")
                yield self._rows
                yield Canvas(self.drawing(self._summary), "preview")
                yield self._chart
            yield self._excerpts

    def chip_names(self) -> list[str]:
        return ["Complaints", "Praise"]

    def chosen_chip(self) -> int:
        return 1 if self.session.in_hand.praised else 0

    def choose_chip(self, place: int) -> None:
        in_hand = self.session.in_hand
        self.session.in_hand = in_hand.on_topic(in_hand.topic, praised=place == 1)

    def question(self) -> Hashable:
        return self.session.in_hand.topic, self.session.in_hand.praised

    def work(self, overview: Overview) -> Callable[[], TopicLeague]:
        analysis, in_hand = overview.analysis, self.session.in_hand
        topic, praised = in_hand.topic or 0, in_hand.praised

        def league() -> TopicLeague:
            groups = topic_league(analysis, topic, praised)
            side = topic_rates(analysis).side(praised)
            together = finding(analysis, None, topic, praised)
            most = max(side.rate[groups, topic].max() * 1.2, together.high)
            return TopicLeague(groups, together, most, max(map(len, [ALL, *analysis.labels])))

        return league

    def present(self, overview: Overview, answer: TopicLeague, *, anew: bool) -> None:
        self._groups = [None, *answer.groups] if len(answer.groups) > 1 else list(answer.groups)
        self._rows.show(len(self._groups))

    def redraw(self) -> None:
        if self.answered and self.answered[0] is self.session.overview:
            scope = self.session.scope
            self._rows.show(
                len(self._groups), self._groups.index(scope) if scope in self._groups else 0
            )
        super().redraw()
        if self.answered:
            self._follow(self.answered[0], self._finding(self._rows.cursor))

    def _follow(self, overview: Overview, found: Finding) -> None:
        def work() -> Periods:
            trend = topic_trend(overview.analysis, found.group, found.topic, period, found.praised)
            return Periods.of_share(trend, found.praised)

        def show(periods: Periods) -> None:
            self._periods = periods
            self._chart.redraw()

        period = self._period
        self._excerpts.follow(overview.analysis, found.wanted, [IN_THEIR_WORDS])
        if (
            charted := (overview, found.group, found.topic, found.praised, period)
        ) != self._charted:
            self._charted = charted
            self.jobs.start("trend", work, show)

    def _finding(self, row: int) -> Finding:
        assert self.answered
        overview, together = self.answered[0], self.answered[1].together
        return finding(overview.analysis, self._groups[row], together.topic, together.praised)

    def subject(self) -> Part:
        assert self.answered
        return clickable(line((self.answered[1].together.name, "key"), (" ▾", "muted")), "topic")

    def details(self, width: int) -> Sequence[Part]:
        if not self.answered:
            return ()
        found = self._finding(self._rows.cursor)
        return finding_details(found, self.label_of(found.group), width)

    def _table(self, league: TopicLeague, width: int) -> FindingTable:
        longest = league.longest_name + len(f"{len(league.groups)} ⌂ ")
        return FindingTable(width, longest, league.most, league.together.praised, "")

    def _header(self, _: Overview, league: TopicLeague, width: int) -> list[Text]:
        return [self._table(league, width).header("")]

    def _row(self, overview: Overview, league: TopicLeague, row: int, width: int) -> list[Text]:
        group, digits = self._groups[row], len(str(len(league.groups)))
        found = self._finding(row)
        if group is None:  # they are held against nothing in this table
            name = line(" " * (digits + 1), (ALL, "muted"))
            found = replace(found, clear=False, gain=0)
        else:
            name = line((f"{max(row, 1):{digits}} ", "muted"), group_title(overview, group))
        return [self._table(league, width).row(name, found)]

    def _summary(self, _: Overview, league: TopicLeague, width: int) -> list[Text]:
        found = self._finding(self._rows.cursor)
        title = line((self.label_of(found.group), "bold"), "  ", press("s", f"by {self._period}"))
        lines = [rule(width, title), *wrap(f"{found.summary}.", width)]
        return [Text(), *lines, Text()] if self.size.height >= _ROOMY else lines

    def _plot(self, width: int) -> list[Part]:
        periods = self._periods
        has_trend = periods and periods.labels
        return periods.chart(None, width, self._chart.size.height) if periods and has_trend else []

    def hold(self) -> None:
        if self.answered:
            self.session.in_hand = self.at_group(self._groups[self._rows.cursor])

    def on_rows_moved(self, _: Rows.Moved) -> None:
        self.hold()

    def action_quotes(self) -> None:
        if self.answered:
            self.show_sentences(self._finding(self._rows.cursor).wanted)

    def action_period(self) -> None:
        self._period = next_period(self._period)
        self.redraw()

    def action_topic(self) -> None:
        def chosen(topic: int) -> None:
            self.session.in_hand = self.session.in_hand.on_topic(
                topic, self.session.in_hand.praised
            )
            self.update()

        choose_topic(self, self.session.scheme, chosen)
