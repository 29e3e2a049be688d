"""Column choices, remembered by the set of column names that they were made for."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping

from absa_tui.base.errors import UserError
from absa_tui.reviews.model import ROLES, Layout
from absa_tui.reviews.names import find_name, listed
from absa_tui.reviews.saved.database import SAVED


def layout_key(names: Iterable[str]) -> str:
    return json.dumps(sorted(names))


def remembered_columns() -> dict[str, dict[str, str]]:
    """Layout key -> role -> column name."""
    choices: dict[str, dict[str, str]] = defaultdict(dict)
    for layout, role, name in SAVED.rows("SELECT layout, role, name FROM choices"):
        choices[layout][role] = name
    return choices


def remember_columns(layout: Layout, columns: Mapping[str, str]) -> None:
    """Add to the choices for this layout: role -> column name, or "" for no such column."""
    check_choices(columns, layout.column_names)
    with SAVED.saving() as db:
        rows = [(layout.key, role, name) for role, name in columns.items()]
        db.executemany("INSERT OR REPLACE INTO choices VALUES (?, ?, ?)", rows)


def forget_columns(layout: Layout) -> None:
    with SAVED.saving() as db:
        db.execute("DELETE FROM choices WHERE layout = ?", [layout.key])


def check_choices(columns: Mapping[str, str], names: list[str]) -> None:
    for role, name in columns.items():
        if role not in ROLES:
            raise UserError(f"'{role}' is not a role. The roles are: {', '.join(ROLES)}")
        if name and not find_name(name, names):
            raise UserError(f"No column '{name}' for the {role}. There are: {listed(names)}")


def applicable(
    columns: Mapping[str, str], names: list[str], aliases: Mapping[str, str]
) -> dict[str, str]:
    """The choices that concern a layout with these columns."""
    known = {"": "", **aliases, **{name: name for name in names}}
    found = {role: find_name(name, known) for role, name in columns.items()}
    return {role: known[name] for role, name in found.items() if name is not None}
