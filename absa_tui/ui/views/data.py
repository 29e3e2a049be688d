"""What was read, and how?"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from absa_tui.answers.profile import Overview
from absa_tui.answers.provenance import provenance
from absa_tui.answers.wording import counted
from absa_tui.reviews import Layout
from absa_tui.ui.dialogs.columns import ColumnsDialog, role_line, settle_columns
from absa_tui.ui.dialogs.dialog import Chooser
from absa_tui.ui.dialogs.sites import SiteEditor
from absa_tui.ui.drawing.text import Part, hanging, line, name_paths
from absa_tui.ui.messages import Open
from absa_tui.ui.session import Session
from absa_tui.ui.views.view import View
from absa_tui.ui.widgets.finder import Choice
from absa_tui.ui.widgets.rows import Rows

Fact = tuple[str, str]
DataLine = Fact | tuple[Layout, str]  # a layout with one of its roles, or with "" for its heading

_HEADING = 22


class DataView(View[list[Fact]]):
    NAME, QUESTION = "Data", "What was read, and how?"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "columns", "change columns", tooltip="Say which column holds what"),
        Binding("s", "sites", "sites", tooltip="Merge businesses, or give them a region"),
        Binding("m", "screen.model", "model"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._rows = Rows(self._row)
        self._entries: list[DataLine] = []

    def body(self) -> ComposeResult:
        yield self._rows

    def obstacle(self) -> Sequence[Part]:
        """This tab is where to look when nothing could be scored."""
        return () if self.session.overview else super().obstacle()

    def work(self, overview: Overview) -> Callable[[], list[Fact]]:
        return lambda: provenance(overview.analysis)

    def present(self, overview: Overview, answer: list[Fact], *, anew: bool) -> None:
        columns = [
            (layout, role)
            for layout in self.session.reviews.summary.layouts
            for role in ("", *layout.roles)
        ]
        self._entries = [*answer, *columns]
        self._rows.show(len(self._entries))

    def _row(self, row: int, width: int) -> list[Text]:
        first, second = self._entries[row]
        if isinstance(first, str):
            style = "warning" if first in ("Note", "Skipped") else "muted"
            return hanging((first, style), _HEADING, second, width)
        if second:
            return [role_line(first, second, first.roles[second], width)]
        facts = ", as you chose" if first.remembered else ""
        facts += f"; stars are out of {first.stars_scale}" if first.stars_scale else ""
        return [Text(), line((f"Columns of {name_paths(first.files)}", "key"), (facts, "muted"))]

    def action_columns(self) -> None:
        session, layouts = self.session, self.session.reviews.summary.layouts
        first, role = self._entries[self._rows.cursor] if self._entries else ("", "")

        def edit(layout: Layout) -> None:
            ColumnsDialog(layout, role).open(
                self,
                lambda roles: settle_columns(self, session.paths, session.settings, layout, roles),
            )

        if isinstance(first, Layout) or len(layouts) == 1:
            edit(first if isinstance(first, Layout) else layouts[0])
        else:
            choices = [
                Choice(
                    layout, name_paths(layout.files), counted(len(layout.column_names), "column")
                )
                for layout in layouts
            ]
            Chooser[Layout]("Columns of which files?", choices).open(self, edit)

    def action_sites(self) -> None:
        session, selection = self.session, self.session.settings.selection
        kept = tuple(pair for pair in selection.where if pair[0].casefold() != "business")
        settings = replace(session.settings, selection=replace(selection, where=kept))
        reopen = Open(session.paths, settings)
        SiteEditor(self, session.reviews.business.labels, lambda: self.post_message(reopen)).open()
