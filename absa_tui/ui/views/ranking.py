"""Who is best and worst?"""

from collections.abc import Callable, Hashable
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from absa_tui.answers.profile import Overview, RankedBy, ranked
from absa_tui.answers.quotes import QuoteFilter
from absa_tui.ratings.rating import FEW_MENTIONS
from absa_tui.ui.drawing.league import LEADING, League
from absa_tui.ui.drawing.ratings import ProfileDrawing, tone
from absa_tui.ui.drawing.text import Part, counted, fit, interval, joined, line, number, wrap
from absa_tui.ui.session import Session
from absa_tui.ui.views.searching import SearchLine
from absa_tui.ui.views.view import ShowQuotes, View, sideways
from absa_tui.ui.widgets.canvas import Canvas
from absa_tui.ui.widgets.glance import Glance
from absa_tui.ui.widgets.rows import MARGINS, Rows

Places = list[tuple[int, int]]  # rank and group

_ROWS_KEPT = 22  # the cursor's profile is shown too where this many rows, or all, still fit
_GLANCE = 7  # lines
_DOT = (" · ", "faint")


class RankingView(View[Places]):
    NAME, QUESTION = "Ranking", "Who is best and worst?"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "quotes", "reviews", tooltip="Read the reviews, or a rating's sentences"),
        *sideways("step_column", "column"),
        Binding("s", "sort", "sort", tooltip="Sort by this column; again to reverse, then to undo"),
        Binding("slash", "find", "find", tooltip="Find businesses by name"),
        Binding("escape", "clear", "clear"),
        Binding("g", "screen.group", "group", tooltip="Group by tier, city or any other column"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._rows, self._glance = Rows(self.painting(self._row)), Glance()
        self._search = SearchLine("Part of a name", self._rows, self.update)
        self._column: RankedBy = "name"
        self._sort: tuple[RankedBy, bool] = "overall", False
        self._league: League | None = None

    def body(self) -> ComposeResult:
        yield Canvas(self.drawing(self._header), "columns")
        yield self._rows
        yield self._search
        yield Canvas(self.drawing(self._profile), "preview")
        yield self._glance
        yield Canvas(self.drawing(self._notes), "notes")

    def question(self) -> Hashable:
        return self._sort, self._search.value

    def work(self, overview: Overview) -> Callable[[], Places]:
        (by, reverse), wanted = self._sort, self._search.value.strip().casefold()

        def places() -> Places:
            order = ranked(overview.analysis, by, reverse=reverse).tolist()
            labels = overview.analysis.labels
            return [place for place in enumerate(order, 1) if wanted in labels[place[1]].casefold()]

        return places

    def present(self, overview: Overview, answer: Places, *, anew: bool) -> None:
        resorted = anew and (self._rows.count or self._search.value)
        self._rows.show(len(answer), 0, ["No name has that in it.", ("Esc clears it.", "muted")])
        if resorted:
            self._hold()

    def update(self) -> None:
        """The cursor follows the business in hand, which other tabs can change."""
        super().update()
        if self.answered and self.answered[0] is self.session.overview:
            groups, group = [group for _, group in self.answered[1]], self.session.group
            if self.session.business and group in groups:
                self._rows.show(len(groups), groups.index(group))
                self.redraw()

    def redraw(self) -> None:
        """A short table leaves its spare room to the cursor's themes."""
        super().redraw()
        if self.answered:
            overview, places = self.answered
            short = bool(places) and self._spare_lines(overview) - len(places) >= _GLANCE
            self._rows.styles.height = len(places) + 1 if short else "1fr"
            self._glance.display = short
            if short:
                attribute = self._column if isinstance(self._column, int) else None
                self._glance.follow(overview, places[self._rows.cursor][1], attribute)

    def _spare_lines(self, overview: Overview) -> int:
        """For the table, if the cursor's profile is shown as well."""
        return self.size.height - len(overview.analysis.attributes) - 12

    def subject(self) -> Part:
        by, reverse = self._sort
        name = self.session.pack.attributes[by] if isinstance(by, int) else by
        ends = {"name": ("A to Z", "Z to A"), "reviews": ("most first", "fewest first")}
        order = ends.get(str(by), ("best first", "worst first"))[reverse]
        return f"by {'all attributes' if by == 'overall' else name}, {order}", "muted"

    def _table(self, overview: Overview) -> League:
        attribute = min(self.session.attribute or 0, len(overview.analysis.attributes) - 1)
        if isinstance(self._column, int):
            self._column = attribute
        wanted = self._rows.size.width - MARGINS, self._column, attribute
        kept = self._league
        if not (
            kept and kept.overview is overview and (kept.width, kept.column, kept.opened) == wanted
        ):
            kept = self._league = League(overview, *wanted)
        return kept

    def _header(self, overview: Overview, _: Places, width: int) -> list[Text]:
        noun = overview.analysis.selection.group_by or "business"
        return self._table(overview).header(noun, self._sort[0], "↓↑"[self._sort[1]])

    def _row(self, overview: Overview, places: Places, row: int, width: int) -> list[Text]:
        rank, group = places[row]
        return [self._table(overview).row(group, rank, current=row == self._rows.cursor)]

    def _profile(self, overview: Overview, places: Places, width: int) -> list[Part]:
        attributes = range(len(overview.analysis.attributes))
        if not places or self._spare_lines(overview) < min(len(places), _ROWS_KEPT):
            return []
        drawing = ProfileDrawing(overview, places[self._rows.cursor][1], width)
        key = "● corrected  ○ mentions only  ◇ the paper's  │ peer average"
        title = line((overview.analysis.labels[drawing.group], "key"), ("   " + key, "muted"))
        return [("─" * width, "faint"), title, drawing.header(), *map(drawing.row, attributes), ""]

    def _notes(self, overview: Overview, places: Places, width: int) -> list[Part]:
        analysis = overview.analysis
        marks = [
            "━●━ rating, 95%",
            "▲▼ clear of peers",
            f"? under {FEW_MENTIONS} mentions",
            "* borrowed" * bool(analysis.ratings.borrowed.any()),
        ]
        method = (f"Corrected: {analysis.scored.tables.method}", "muted")
        legend = wrap(joined([(joined(marks, "  "), "muted"), method]), width)
        if len(legend) > 1:
            legend = [fit((joined(marks, "  "), "muted"), width), fit(method, width)]
        return [self._facts(overview, places[self._rows.cursor][1]) if places else "", *legend]

    def _facts(self, overview: Overview, group: int) -> Text:
        """All about the cell under the cursor."""
        analysis, ratings = overview.analysis, overview.analysis.ratings
        if not isinstance(self._column, int):
            textless = 0 if analysis.rating_only is None else analysis.rating_only[group]
            facts = [
                counted(ratings.reviews[group], "review"),
                f"{number(overview.stars[group], '.2f')}★",
                f"{textless:,} more with stars only" * bool(textless),
            ]
            return joined([(analysis.labels[group], "bold"), *facts], _DOT)
        cell = group, self._column
        rating = (number(ratings.corrected[cell], ".2f"), tone(overview, cell))
        facts = [
            f"95%: {interval(ratings.low[cell], ratings.high[cell])}",
            f"peers {number(overview.profiles.peers[cell])}",
            f"{number(ratings.gap[cell], '+.1f')} vs its stars",
            counted(ratings.mentions[cell], "mention"),
        ]
        return joined([line((analysis.attributes[cell[1]], "bold"), " ", rating), *facts], _DOT)

    def _hold(self) -> None:
        if self.answered and self.answered[1]:
            overview, places = self.answered
            self.session.business = overview.analysis.labels[places[self._rows.cursor][1]]
            self.session.everyone = False

    def _go_to_column(self, column: RankedBy) -> None:
        self._column = column
        if isinstance(column, int):
            self.session.attribute = column
        self._rows.repaint()
        self.redraw()

    def on_rows_moved(self, moved: Rows.Moved) -> None:
        self._hold()
        if moved.x is not None and self._league:
            self._go_to_column(self._league.column_at(moved.x))

    def on_resize(self) -> None:
        self.redraw()

    def action_step_column(self, step: int) -> None:
        columns = [*LEADING, *range(len(self.session.pack.scheme.rated))]
        self._go_to_column(columns[(columns.index(self._column) + step) % len(columns)])

    def action_sort(self, column: RankedBy | None = None) -> None:
        self._go_to_column(self._column if column is None else column)
        by, reverse = self._sort
        again = by == self._column
        self._sort = ("overall", False) if again and reverse else (self._column, again)
        self.update()

    def wait(self) -> None:
        """Sorting is quick, and the search line must stay in sight."""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "clear" or bool(self._search.value)

    def action_clear(self) -> None:
        self._search.action_abandon()

    def action_find(self) -> None:
        if not self.obstacle():
            self._search.open()

    def action_quotes(self) -> None:
        if self.answered and self.answered[1]:
            self._hold()
            self.session.attribute = self._column if isinstance(self._column, int) else None
            self.post_message(ShowQuotes(QuoteFilter(), whole=self.session.attribute is None))
