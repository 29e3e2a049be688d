"""The tables of a whole selection, or one site's share of them."""

from collections import defaultdict
from functools import cached_property

import numpy as np

from absa_tui.analysis import Analysis
from absa_tui.analysis.selection import group_column
from absa_tui.answers.brief import brief_table
from absa_tui.answers.catalogue import table_maker
from absa_tui.answers.incidents import Incidents, incidents
from absa_tui.answers.main_tables import opinions_table, reviews_table, sentences_table
from absa_tui.answers.table import Row, Table
from absa_tui.base.arrays import Indices
from absa_tui.base.errors import UserError

# Too long to hold, and the same whoever the peers are.
_STREAMED = {"reviews": reviews_table, "sentences": sentences_table, "opinions": opinions_table}


class SiteTables:
    """A site's rows are cut from the whole selection's, so that its peers stay in its numbers.

    Group None is the whole selection. Each table is shared out once, however many sites ask.
    """

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self._held: dict[str, tuple[tuple[str, ...], list[Row]]] = {}
        self._shares: dict[str, dict[str, list[Row]]] = {}

    def table(self, name: str, group: int | None) -> Table:
        if name in _STREAMED:
            return _STREAMED[name](self.analysis, self._reviews(group))
        if name == "brief":  # a site's own, and not its rows in that of all
            return brief_table(self.analysis, group, self._incidents)
        columns, _ = self._whole(name)
        return Table(columns, self._rows(name, group))

    def row_count(self, name: str, group: int | None) -> int:
        if name not in _STREAMED:
            return len(self._rows(name, group))
        reviews, scores = self._reviews(group), self.analysis.scores
        if name == "reviews":
            return len(reviews)
        firsts = {"sentences": scores.sentences, "opinions": scores.opinions}[name].firsts
        return int(np.sum(firsts[reviews + 1] - firsts[reviews]))

    @cached_property
    def _incidents(self) -> Incidents:
        return incidents(self.analysis)

    def _reviews(self, group: int | None) -> Indices:
        if group is None:
            return self.analysis.rows
        return self._reviews_by_site[self.analysis.labels[group]]

    @cached_property
    def _reviews_by_site(self) -> dict[str, Indices]:
        """Scored or not."""
        analysis = self.analysis
        sites = group_column(analysis.selection, analysis.reviews, analysis.scored.told)
        codes = sites.codes[analysis.rows]
        ends = np.bincount(codes, minlength=len(sites.labels)).cumsum()
        shares = np.split(analysis.rows[np.argsort(codes, kind="stable")], ends[:-1])
        return dict(zip(sites.labels, shares, strict=True))

    def _whole(self, name: str) -> tuple[tuple[str, ...], list[Row]]:
        if name not in self._held:
            table = table_maker(name)(self.analysis)
            self._held[name] = table.columns, list(table.rows)
        return self._held[name]

    def _rows(self, name: str, group: int | None) -> list[Row]:
        _, rows = self._whole(name)
        if group is None:
            return rows
        if name not in self._shares:
            shares = defaultdict(list)
            for site, row in zip(self._sites_of_rows(name), rows, strict=True):
                shares[site].append(row)
            self._shares[name] = shares
        return self._shares[name].get(self.analysis.labels[group], [])

    def _sites_of_rows(self, name: str) -> list[str]:
        analysis, (columns, rows) = self.analysis, self._whole(name)
        if "business" not in columns:
            raise UserError(f"The {name} table cannot be split by site.")
        if name == "urgent":  # it names businesses, even where the sites are other groups
            return [analysis.labels[group] for group in self._incidents.groups.tolist()]
        return [row["business"] for row in rows]
