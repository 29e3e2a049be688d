"""The tables of a whole selection, or one site's share of them."""

from collections import defaultdict
from dataclasses import replace

from absa_tui.analysis import Analysis
from absa_tui.answers.catalogue import table_maker
from absa_tui.answers.table import Row, Table
from absa_tui.answers.urgent import urgent
from absa_tui.base.errors import UserError

_STREAMED = ("reviews", "sentences")  # too long to hold, and the same whoever the peers are


class SiteTables:
    """A site's rows are cut from the whole selection's, so that its peers stay in its numbers."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self._shares: dict[str, tuple[tuple[str, ...], dict[str, list[Row]]]] = {}

    def table(self, name: str, group: int | None) -> Table:
        make = table_maker(name)
        if group is None:
            return make(self.analysis)
        label = self.analysis.labels[group]
        if name in _STREAMED:
            return make(self._narrowed(label))
        if name not in self._shares:
            whole = make(self.analysis)
            self._shares[name] = whole.columns, self._share_out(name, whole)
        columns, shares = self._shares[name]
        return Table(columns, shares.get(label, []))

    def _narrowed(self, label: str) -> Analysis:
        selection = self.analysis.selection
        column = selection.group_by or "business"
        others = [pair for pair in selection.where if pair[0].casefold() != column.casefold()]
        return self.analysis.selecting(replace(selection, where=(*others, (column, label))))

    def _share_out(self, name: str, table: Table) -> dict[str, list[Row]]:
        if "business" not in table.columns:
            raise UserError(f"The {name} table cannot be split by site.")
        analysis, rows = self.analysis, list(table.rows)
        if name == "urgent" and analysis.selection.group_by:  # it names businesses, not groups
            reviews = analysis.scores.sentences.review[urgent(analysis).sentences]
            owners = [analysis.labels[group] for group in analysis.groups[reviews].tolist()]
        else:
            owners = [row["business"] for row in rows]
        shares = defaultdict(list)
        for owner, row in zip(owners, rows, strict=True):
            shares[owner].append(row)
        return shares
