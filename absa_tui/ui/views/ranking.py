"""Who is best and worst?"""

from collections.abc import Callable, Hashable, Sequence
from typing import ClassVar

import numpy as np
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from absa_tui.answers import marks, wording
from absa_tui.answers.profile import Overview
from absa_tui.answers.quotes import QuoteFilter
from absa_tui.answers.ranking import RankedBy, ranked
from absa_tui.ui.drawing.estimates import rating_details
from absa_tui.ui.drawing.league import LEADING, League
from absa_tui.ui.drawing.ratings import RatingRows, group_title, rating_facts
from absa_tui.ui.drawing.text import Part, joined, rule
from absa_tui.ui.session import Session
from absa_tui.ui.views.navigation import DETAILS_KEY, OWN_KEY, Drill, sideways
from absa_tui.ui.views.searching import SearchLine
from absa_tui.ui.views.view import View
from absa_tui.ui.widgets.canvas import Canvas
from absa_tui.ui.widgets.excerpts import IN_THEIR_WORDS, Excerpts
from absa_tui.ui.widgets.rows import MARGINS, Rows

RankedGroups = list[tuple[int | None, int]]  # rank, if it has one, and group

_LINES_KEPT = 22  # the cursor's ratings are drawn too where this many of the table, or all, fit
_OTHER_LINES = 8  # headings and notes
_ORDERS = {"name": ("A to Z", "Z to A"), "reviews": ("most first", "fewest first")}
_LEGEND = joined(
    [
        "4.1 12%: rating, and who complains",
        f"{marks.BETTER}{marks.WORSE} clearly apart",
        f"{marks.FEW} unsure",
        f"{marks.OWN} yours",
    ],
    "  ",
)


class RankingView(View[RankedGroups]):
    NAME, QUESTION = "Ranking", "Who is best and worst?"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "open", "open", tooltip="Its page, its reviews or a rating's sentences"),
        *sideways("step_column", "column"),
        Binding("s", "sort", "sort", tooltip="Sort by this column; again to reverse, then to undo"),
        OWN_KEY,
        Binding("slash", "find", "find", tooltip="Find businesses by name"),
        Binding("escape", "clear", "clear"),
        DETAILS_KEY,
        Binding("g", "screen.group", "group"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._rows = Rows(self.painting(self._row))
        self._lower, self._excerpts = Horizontal(classes="lower"), Excerpts("aside")
        self._search = SearchLine("Part of a name", self._rows, self.update)
        self._column: RankedBy = "name"
        self._sort: tuple[RankedBy, bool] = "overall", False
        self._league: League | None = None

    def body(self) -> ComposeResult:
        yield Canvas(self.drawing(self._header), "columns")
        yield self._rows
        yield self._search
        with self._lower:
            yield Canvas(self.drawing(self._profile), "preview")
            yield self._excerpts
        yield Canvas(self.drawing(self._notes), "notes")

    def question(self) -> Hashable:
        return self._sort, self._search.value

    def work(self, overview: Overview) -> Callable[[], RankedGroups]:
        (by, reverse), wanted = self._sort, self._search.value.strip().casefold()

        def places() -> RankedGroups:
            order = ranked(overview.analysis, by, reverse=reverse).tolist()
            labels = overview.analysis.labels
            is_rated = ~np.isnan(overview.analysis.ratings.corrected)
            has_rank = is_rated[:, by] if isinstance(by, int) else is_rated.sum(axis=1) > 0
            return [
                (rank if has_rank[group] else None, group)
                for rank, group in enumerate(order, 1)
                if wanted in labels[group].casefold()
            ]

        return places

    def present(self, overview: Overview, answer: RankedGroups, *, anew: bool) -> None:
        resorted = anew and (self._rows.count or self._search.value)
        self._rows.show(len(answer), 0, ["No name has that in it.", ("Esc clears it.", "muted")])
        if resorted:
            self.hold()

    def update(self) -> None:
        """The cursor follows the business in hand, which other tabs can change."""
        super().update()
        if self.answered and self.answered[0] is self.session.overview:
            groups, group = [group for _, group in self.answered[1]], self.session.group
            if group in groups:
                self._rows.show(len(groups), groups.index(group))
                self.redraw()

    def subject(self) -> Part:
        by, reverse = self._sort
        name = self.session.pack.attributes[by] if isinstance(by, int) else by
        usual, reversed_order = _ORDERS.get(str(by), ("best first", "worst first"))
        order = reversed_order if reverse else usual
        return f"by {'all ratings' if by == 'overall' else name}, {order}", "muted"

    @property
    def _group(self) -> int | None:
        """The one under the cursor."""
        places = self.answered[1] if self.answered else []
        return places[self._rows.cursor][1] if places else None

    def details(self, width: int) -> Sequence[Part]:
        if not (self.answered and self._group is not None and isinstance(self._column, int)):
            return ()
        return rating_details(self.answered[0], (self._group, self._column), width)

    def _table(self, overview: Overview, width: int) -> League:
        if self._league != (wanted := League(overview, width, self._column)):
            self._league = wanted
        assert self._league
        return self._league

    def _header(self, overview: Overview, _: RankedGroups, width: int) -> list[Text]:
        noun = overview.analysis.selection.group_by or "business"
        return self._table(overview, width).header(noun, self._sort[0])

    def _row(self, overview: Overview, places: RankedGroups, row: int, width: int) -> list[Text]:
        (rank, group), table = places[row], self._table(overview, width)
        self._rows.striped = table.stacked
        return table.row(group, rank, current=row == self._rows.cursor)

    def redraw(self) -> None:
        """The room that a short table leaves goes to the cursor's ratings and quotes."""
        super().redraw()
        if not self.answered:
            return
        (overview, places), group = self.answered, self._group
        table = self._table(overview, self.size.width - MARGINS)
        lines = len(places) * (2 if table.stacked else 1)
        least = len(overview.analysis.attributes) + 3
        spare = self.size.height - least - _OTHER_LINES
        self._lower.display = group is not None and spare >= min(lines, _LINES_KEPT)
        self._lower.styles.height = least + max(spare - lines, 0)
        attribute = self._column if isinstance(self._column, int) else None
        self._excerpts.follow(overview.analysis, QuoteFilter(group, attribute), [IN_THEIR_WORDS])

    def _profile(self, overview: Overview, _: RankedGroups, width: int) -> list[Part]:
        if self._group is None:
            return []
        rows = RatingRows(overview, self._group, width)
        title = rule(width, (group_title(overview, self._group), "bold"))
        return [title, rows.header(), *map(rows.row, range(len(overview.analysis.attributes)))]

    def _notes(self, overview: Overview, _: RankedGroups, width: int) -> list[Part]:
        group, analysis = self._group, overview.analysis
        if group is None:
            return ["", (_LEGEND, "muted")]
        if isinstance(self._column, int):
            return [rating_facts(overview, (group, self._column)), (_LEGEND, "muted")]
        textless = 0 if analysis.rating_only is None else analysis.rating_only[group]
        facts: list[Part] = [
            (analysis.labels[group], "bold"),
            wording.counted(analysis.ratings.reviews[group], "review"),
            f"{textless:,} more with stars only" if textless else "",
        ]
        return [joined(facts), (_LEGEND, "muted")]

    def hold(self) -> None:
        if self._group is not None:
            self.session.in_hand = self.at_group(self._group)

    def _go_to_column(self, column: RankedBy) -> None:
        self._column = column
        if isinstance(column, int):
            self.session.in_hand = self.session.in_hand.on_attribute(column)
        self._rows.repaint()
        self.redraw()

    def on_rows_moved(self, moved: Rows.Moved) -> None:
        self.hold()
        if moved.click and self._league:
            self._go_to_column(self._league.column_at(*moved.click))

    def on_resize(self) -> None:
        self.redraw()

    def action_step_column(self, step: int) -> None:
        columns = [*LEADING, *range(len(self.session.scheme.rated))]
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
        if action == "clear":
            return bool(self._search.value)
        return super().check_action(action, parameters)

    def action_clear(self) -> None:
        self._search.action_abandon()

    def action_find(self) -> None:
        if not self.obstacle():
            self._search.open()

    def action_open(self) -> None:
        if (group := self._group) is None:
            return
        self.hold()
        if isinstance(self._column, int):
            self.show_sentences(QuoteFilter(group, self._column))
        elif self._column == "name":
            self.post_message(Drill("Site", self.session.in_hand))
        else:
            self.show_sentences(QuoteFilter(group), whole=True)
