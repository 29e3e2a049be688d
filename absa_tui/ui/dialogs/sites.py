"""Merge the names of one site, say where it is, and say which are the user's own."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from textual.dom import DOMNode

from absa_tui.base.errors import UserError
from absa_tui.reviews import Site, import_sites, load_sites, merge_sites, save_sites, split_site
from absa_tui.reviews.saved.sites import site_key
from absa_tui.ui.dialogs.dialog import Chooser, Prompt, Ticker, typed_path
from absa_tui.ui.jobs import Jobs
from absa_tui.ui.session import Session
from absa_tui.ui.widgets.finder import Choice


def _name(text: str) -> str:
    if not text:
        raise UserError("Type the name to show them under.")
    return text


def choose_own(over: DOMNode, session: Session) -> None:
    """Tick the user's own businesses, all at once."""
    if not session.overview:
        return
    analysis = session.overview.analysis
    before = {name for name, own in zip(analysis.labels, analysis.own, strict=True) if own}

    def chosen(names: list[str]) -> None:
        if changed := before ^ set(names):
            session.mark_own({name: name not in before for name in changed})

    names = sorted(analysis.labels, key=lambda name: name not in before)
    note = "Tick yours with Tab, then press Enter. The rest are rivals. This is remembered."
    choices = [Choice(name, name) for name in names]
    Ticker[str]("Your own sites", choices, note, ticked=before).open(over, chosen)


class SiteEditor:
    """A short chain of questions. `reopen` follows any change."""

    def __init__(self, over: DOMNode, names: Sequence[str], reopen: Callable[[], object]) -> None:
        self._over, self._names, self._reopen, self._jobs = over, names, reopen, Jobs(over)
        self._rows: dict[str, list[Site]] = {}  # of the sites table, by the key of the name shown

    def open(self) -> None:
        self._jobs.start("sites", load_sites, self._menu)

    def _menu(self, sites: list[Site]) -> None:
        for row in sites:
            self._rows.setdefault(site_key(row.site or row.name), []).append(row)
        merged = [name for name in self._names if any(row.site for row in self._rows_of(name))]
        tasks = [
            ("Merge", "one site that has several names", self._merge, self._names),
            ("Split", "undo a merge", self._split, merged),
            ("Set the region", "to group or filter by", self._region, self._names),
        ]
        choices: list[Choice[Callable[[], None]]] = [
            Choice(partial(self._pick, label, names, then), label, detail)
            for label, detail, then, names in tasks
            if names
        ]
        choices.append(Choice(self._import, "Import a table", "with name, site, region and own"))
        note = "Remembered for every file. Each review keeps its source."
        Chooser[Callable[[], None]]("Sites", choices, note).open(self._over, lambda task: task())

    def _rows_of(self, name: str) -> list[Site]:
        return self._rows.get(site_key(name)) or [Site(name)]

    def _pick(self, title: str, names: Sequence[str], then: Callable[[list[str]], None]) -> None:
        def facts(name: str) -> str:
            rows = self._rows_of(name)
            known = ["merged" if rows[0].site else "", rows[0].region]
            return ", ".join(filter(None, known))

        choices = [Choice(name, name, facts(name)) for name in names]
        Ticker[str](title, choices, "Tick them with Tab, then press Enter.").open(
            self._over, lambda picked: then(picked) if picked else None
        )

    def _save(self, change: Callable[[], object]) -> None:
        self._jobs.start("saving", change, lambda _: self._reopen(), writes=True)

    def _merge(self, names: list[str]) -> None:
        Prompt("Merge", f"One name for: {', '.join(names)}", _name, names[0]).open(
            self._over, lambda site: self._save(lambda: merge_sites(names, site))
        )

    def _split(self, names: list[str]) -> None:
        self._save(lambda: list(map(split_site, names)))

    def _region(self, names: list[str]) -> None:
        def save(region: str) -> None:
            rows = [replace(row, region=region) for name in names for row in self._rows_of(name)]
            self._save(lambda: save_sites(rows))

        Prompt("Region", "Leave it empty for none.", str, self._rows_of(names[0])[0].region).open(
            self._over, save
        )

    def _import(self) -> None:
        Prompt("Import a sites table", "The path of a CSV or xlsx file.", typed_path).open(
            self._over, lambda path: self._save(lambda: import_sites(path))
        )
