"""Every table as a sheet of one workbook, written a row at a time."""

import re
import tempfile
from collections.abc import Iterator
from datetime import date
from itertools import chain, count, islice
from pathlib import Path
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from absa_tui.answers.provenance import method_notes, provenance
from absa_tui.answers.table import Table
from absa_tui.export.flat import Cells, flatten
from absa_tui.export.site_tables import SiteTables

SHEET_ROWS = 1_048_576  # Excel's limits: rows with the header, and UTF-16 units in a cell
CELL_UNITS = 32_767

_MAIN = ("ratings", "reviews", "sentences")
_FURTHER = ("profiles", "priorities", "themes", "trend", "changes", "urgent")
_DATES = {"date", "before_from", "recent_from", "recent_to"}
_SHARES = {"satisfied", "mention_rate", "confidence"}
_EXCEL_EPOCH = date(1899, 12, 30).toordinal()
_SAMPLED = 200  # rows, to choose a column's width and number format
_WIDEST = 80  # characters
_SURROGATE = re.compile("[\ud800-\udfff]")


def write_workbook(tables: SiteTables, group: int | None, path: Path) -> None:
    analysis = tables.analysis
    with tempfile.TemporaryDirectory(prefix="absa-tui-", ignore_cleanup_errors=True) as scratch:
        book = _Book(path, scratch, analysis.pack.attributes)
        for name in _MAIN:
            book.add_table(name, tables.table(name, group))
        method = book.workbook.add_worksheet("method")
        for name in _FURTHER:
            book.add_table(name, tables.table(name, group))
        facts = provenance(analysis, group) + book.notes + method_notes(analysis)
        book.fill_facts(method, facts)
        try:
            book.workbook.close()
        except FileCreateError as error:
            raise error.args[0] from error  # the OSError inside


class _Book:
    def __init__(self, path: Path, scratch: str, attributes: tuple[str, ...]) -> None:
        options = {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
        self.workbook = Workbook(str(path), options)
        self.notes: list[tuple[str, str]] = []
        self._attributes = attributes
        add = self.workbook.add_format
        self._header = add({"bold": True, "font_color": "white", "bg_color": "#17324D"})
        self._heading = add({"bold": True, "valign": "top"})
        self._prose = add({"text_wrap": True, "valign": "top"})
        self._date, self._share, self._decimal = (
            add({"num_format": pattern}) for pattern in ("yyyy-mm-dd", "0%", "0.00")
        )

    def add_table(self, name: str, table: Table) -> None:
        """Rows past a sheet's limit go on in "name 2", "name 3" and so on."""
        header, rows = flatten(table, self._attributes)
        for number in count(1):
            sample = list(islice(rows, min(_SAMPLED, SHEET_ROWS - 1)))
            if number > 1 and not sample:
                return
            sheet = self.workbook.add_worksheet(name if number == 1 else f"{name} {number}")
            if number > 1:
                self.notes.append(("Split", f"{name} goes on in the sheet '{sheet.name}'."))
            self._lay_out(sheet, header, sample)
            self._fill(sheet, header, islice(chain(sample, rows), SHEET_ROWS - 1))

    def _lay_out(self, sheet: Any, header: list[str], sample: list[Cells]) -> None:
        for place, name in enumerate(header):
            values = [row[place] for row in sample]
            longest = max((len(value) for value in values if type(value) is str), default=0)
            width = min(max(longest + 1, len(name) + 4, 9), _WIDEST if longest > 100 else 45)
            style = None
            if name in _DATES or name in _SHARES:
                style = self._date if name in _DATES else self._share
            elif name not in ("p", "q") and any(type(value) is float for value in values):
                style = self._decimal
            sheet.set_column(place, place, width, style)
            sheet.write_string(0, place, name, self._header)
        sheet.freeze_panes(1, 0)
        sheet.repeat_rows(0)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)

    def _fill(self, sheet: Any, header: list[str], rows: Iterator[Cells]) -> None:
        """Text goes through `write_string` alone, which makes no formula or link of anything."""
        dates = {place for place, name in enumerate(header) if name in _DATES}
        write_number, write_string = sheet.write_number, sheet.write_string
        number, width, long_rows = 0, len(header), []
        for number, cells in enumerate(rows, 1):
            rest: list[str] = []
            for place, value in enumerate(cells):
                if value is None:
                    continue
                if type(value) is bool:
                    sheet.write_boolean(number, place, value)
                elif type(value) is not str:
                    write_number(number, place, value)
                elif place in dates:
                    write_number(
                        number, place, date.fromisoformat(value).toordinal() - _EXCEL_EPOCH
                    )
                else:
                    first, *more = _cell_sized(value)
                    write_string(number, place, first)
                    rest += more
            if rest:
                long_rows.append(str(number + 1))
                width = max(width, len(header) + len(rest))
                for place, part in enumerate(rest, len(header)):
                    write_string(number, place, part)
        sheet.autofilter(0, 0, number, width - 1)
        if long_rows:
            where = f"{sheet.name}, row {', '.join(long_rows[:50])}" + ", …" * (len(long_rows) > 50)
            note = f"{where}: text too long for a cell goes on to the right of the last column."
            self.notes.append(("Long text", note))

    def fill_facts(self, sheet: Any, facts: list[tuple[str, str]]) -> None:
        sheet.set_column(0, 0, 24, self._heading)
        sheet.set_column(1, 1, 120, self._prose)
        sheet.write_row(0, 0, ["topic", "statement"], self._header)
        sheet.freeze_panes(1, 0)
        for number, (heading, text) in enumerate(facts, 1):
            for place, part in enumerate([heading, *_cell_sized(text)]):
                sheet.write_string(number, place, part)


def _cell_sized(text: str) -> list[str]:
    """The text in parts that each fit a cell. XML cannot hold a lone surrogate."""
    if not text.isascii():
        text = _SURROGATE.sub("\ufffd", text)
    if len(text) <= CELL_UNITS // 2:
        return [text]
    parts = []
    while text:
        units = text[:CELL_UNITS].encode("utf-16-le")[: 2 * CELL_UNITS]
        parts.append(units.decode("utf-16-le", "ignore"))  # drops half a pair at the end
        text = text[len(parts[-1]) :]
    return parts
