"""The sites table: which names are one site, its region, and whether it is the user's own."""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from absa_tui.base.errors import UserError
from absa_tui.reviews.names import words
from absa_tui.reviews.saved.database import SAVED
from absa_tui.reviews.small_table import read_table
from absa_tui.reviews.values.text import clean_name

_SELECT = "SELECT name, site, region, own FROM sites ORDER BY key"
OWN_WORDS = {"own", "ours", "owned", "mine", "us", "yes", "y", "true", "1", "x"}
_COMPETITOR = {"competitor", "competition", "rival", "peer", "no", "n", "false", "0"}


@dataclass(frozen=True)
class Site:
    name: str  # a business's name as it is shown, or its id
    site: str = ""  # the name to show it under; businesses with one site are merged
    region: str = ""
    own: bool | None = None  # False for a competitor


def site_key(name: str) -> str:
    return clean_name(name).replace("’", "'").casefold()


def load_sites() -> list[Site]:
    return _sites(SAVED.rows(_SELECT))


def save_sites(sites: Iterable[Site]) -> None:
    """Add these rows, replacing any of the same name. One that says nothing is removed."""
    with SAVED.saving() as db:
        _write(db, sites)


def merge_sites(names: Sequence[str], site: str) -> None:
    """Show these businesses, and any already merged into them, as one."""
    with SAVED.saving() as db:
        known = {site_key(name): Site(name) for name in names}
        merged = set(known)
        for row in _sites(db.execute(_SELECT)):
            if site_key(row.name) in merged or site_key(row.site) in merged:
                known[site_key(row.name)] = row
        _write(db, (replace(row, site=site) for row in known.values()))


def split_site(site: str) -> None:
    """Undo the merging of businesses into this site."""
    with SAVED.saving() as db:
        rows = [row for row in _sites(db.execute(_SELECT)) if site_key(row.site) == site_key(site)]
        _write(db, (replace(row, site="") for row in rows))


def set_own(marks: Mapping[str, bool]) -> None:
    """Say of these sites, by the names that they are shown under, whether they are own."""
    with SAVED.saving() as db:
        stored = _sites(db.execute(_SELECT))
        for name, own in marks.items():
            rows = [row for row in stored if site_key(row.site or row.name) == site_key(name)]
            _write(db, (replace(row, own=own) for row in rows or [Site(name)]))


def import_sites(path: Path) -> list[Site]:
    """Save the rows of a table with the columns name, site, region and own; return them."""
    names, rows = read_table(path)
    places = {_field(name): place for place, name in reversed(list(enumerate(names)))}
    places.pop(None, None)
    if len(places) < 2 or not places.keys() & {"name", "site"}:
        raise UserError(f"{path}: a sites table has a column name, and any of site, region and own")
    sites = []
    for number, cells in rows:
        row = {field: cells[place].strip() for field, place in places.items()}
        said = (row.get("own") or row.get("competitor", "")).lower()
        if said and said not in OWN_WORDS | _COMPETITOR:
            raise UserError(f"{path}, row {number}: '{said}' should be own or competitor")
        own = said in OWN_WORDS if said else None
        if said and not row.get("own") and said not in ("own", "competitor"):
            own = not own  # a "yes" under "competitor"
        if name := row.get("name") or row.get("site"):
            sites.append(Site(name, row.get("site", ""), row.get("region", ""), own))
    save_sites(sites)
    return sites


def _field(column: str) -> str | None:
    said = words(column)
    if said in ("name", "business", "business name", "business id", "alias"):
        return "name"
    if said in ("site", "site name"):
        return "site"
    if said in ("region", "area"):
        return "region"
    if said in ("competitor", "is competitor"):
        return "competitor"
    return "own" if {"own", "ownership", "owned", "ours", "type"} & set(said.split()) else None


def _sites(rows: Iterable[tuple[str, str, str, int | None]]) -> list[Site]:
    return [Site(*row[:3], None if row[3] is None else bool(row[3])) for row in rows]


def _write(db: sqlite3.Connection, sites: Iterable[Site]) -> None:
    for row in sites:
        db.execute("DELETE FROM sites WHERE key = ?", [site_key(row.name)])
        if row != Site(row.name):
            values = (site_key(row.name), row.name, row.site, row.region, row.own)
            db.execute("INSERT INTO sites VALUES (?, ?, ?, ?, ?)", values)
