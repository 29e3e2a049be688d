"""Which column holds what: asked when in doubt, and changed on request."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.dom import DOMNode

from absa_tui.analysis.settings import Settings
from absa_tui.base.errors import UserError
from absa_tui.reviews import ROLES, Layout, forget_columns, remember_columns
from absa_tui.ui.dialogs.dialog import Chooser, Dialog
from absa_tui.ui.drawing.text import fit, line, name_paths
from absa_tui.ui.jobs import Jobs
from absa_tui.ui.messages import Open
from absa_tui.ui.widgets.finder import Choice
from absa_tui.ui.widgets.rows import Rows

Roles = Mapping[str, str]  # role -> column, or "" for none

_ROLE, _COLUMN, _CELL = 22, 24, 60


def preview(layout: Layout, column: str) -> str:
    if column not in layout.column_names:
        return ""
    place = layout.column_names.index(column)
    return " │ ".join(dict.fromkeys(row[place][:_CELL] for row in layout.preview if row[place]))


def role_line(layout: Layout, role: str, column: str, width: int, indent: int = _ROLE) -> Text:
    name = fit((column, "bold") if column else ("none", "faint"), min(_COLUMN, width // 4))
    cells = preview(layout, column)
    return fit(line((fit(role, indent), "muted"), name, " ", (cells, "muted")), width)


def column_chooser(layout: Layout, role: str, likely: Sequence[str] = ()) -> Chooser[str]:
    other = "Other" if likely else ""
    names = dict.fromkeys([*likely, *layout.column_names])
    choices = [
        Choice(
            name,
            name,
            preview(layout, name),
            "Likely" if name in likely else other,
        )
        for name in names
    ]
    if role != "text":
        choices.append(Choice("", "None of these", heading=other))
    note = f"In {name_paths(layout.files)}. Remembered for all files with these columns."
    chooser = Chooser[str](f"Which column holds the {role}?", choices, note)
    return chooser.add_class("large")


class ColumnsDialog(Dialog[Roles | None]):
    """Answers with the roles that were changed, or with None to forget all earlier choices."""

    DEFAULT_CLASSES = "large"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "change", "change"),
        Binding("s", "save", "save and read again"),
        Binding("r", "forget", "forget my choices"),
    ]

    def __init__(self, layout: Layout, role: str) -> None:
        super().__init__(f"Columns of {name_paths(layout.files)}")
        self._columns, self._changed = layout, dict[str, str]()
        self._rows = Rows(self._row)
        self._rows.show(len(ROLES), ROLES.index(role) if role in ROLES else 0)

    def body(self) -> ComposeResult:
        yield self._rows

    def _row(self, row: int, width: int) -> list[Text]:
        role = ROLES[row]
        column = (self._columns.roles | self._changed).get(role, "")
        text = role_line(self._columns, role, column, width - 2, 13)
        return [line(("✎ " if role in self._changed else "  ", "accent"), text)]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {"save": bool(self._changed), "forget": self._columns.remembered}.get(action, True)

    def action_change(self) -> None:
        role = ROLES[self._rows.cursor]

        def chosen(column: str) -> None:
            roles = self._columns.roles | self._changed
            if column and roles.get("text") != column:  # one column has one role
                self._changed |= {other: "" for other, name in roles.items() if name == column}
            self._changed[role] = column
            self._rows.repaint()
            self.refresh_bindings()

        column_chooser(self._columns, role).open(self, chosen)

    def action_save(self) -> None:
        self.answer(self._changed)

    def action_forget(self) -> None:
        self.answer(None)


def settle_columns(
    over: DOMNode, paths: Sequence[Path], settings: Settings, layout: Layout, roles: Roles | None
) -> None:
    """Remember the choices, or forget all if there are none, and read the files again."""
    jobs = Jobs(over)

    def reopen(columns: Roles) -> None:
        reading = replace(settings.reading, columns=columns)
        over.post_message(Open(paths, replace(settings, reading=reading)))

    def unsaved(error: Exception) -> None:
        jobs.report(UserError(f"Your choice holds for this run only. {error}"))
        reopen({**settings.reading.columns, **(roles or {})})

    # A choice made here replaces the command line's for the same role.
    given = {r: name for r, name in settings.reading.columns.items() if roles and r not in roles}
    jobs.start(
        "columns",
        lambda: remember_columns(layout, roles) if roles else forget_columns(layout),
        lambda _: reopen(given),
        unsaved,
        writes=True,
    )
