"""Which sheets a workbook has, and in what order."""

from pathlib import Path

from absa_tui.answers.provenance import demo_notice, method_notes, provenance
from absa_tui.export.flat import flatten
from absa_tui.export.site_tables import SiteTables
from absa_tui.export.workbook.prose import brief_sheet, method_sheet
from absa_tui.export.workbook.saving import save
from absa_tui.export.workbook.tables import TableSheets

# Without `opinions`, which repeats every sentence and would add half to the time and the size.
TABLES = (
    "ratings",
    "reviews",
    "sentences",
    "profiles",
    "topics",
    "priorities",
    "themes",
    "trend",
    "changes",
    "urgent",
)


def write_workbook(tables: SiteTables, group: int | None, path: Path) -> None:
    analysis, table_sheets = tables.analysis, TableSheets()
    sheets = [brief_sheet(tables.table("brief", group), demo_notice(analysis))]
    for name in TABLES:
        header, rows = flatten(tables.table(name, group), analysis.pack.attributes)
        sheets += table_sheets.of(name, header, rows, tables.row_count(name, group))
    statements = method_notes(analysis) + provenance(analysis, group)
    save([*sheets, method_sheet(statements, table_sheets.notes())], path)
