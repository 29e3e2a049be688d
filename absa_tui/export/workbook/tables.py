"""A table as a sheet, or as several, within Excel's limits."""

import math
from collections.abc import Iterator
from datetime import date
from itertools import chain, islice
from operator import length_hint

from rustpy_xlsxwriter import Format

from absa_tui.answers.table import Row
from absa_tui.export.flat import FlatRow
from absa_tui.export.workbook.saving import Sheet, header_format

SHEET_ROWS = 1_048_575  # below the header
CELL_UNITS = 32_767  # of UTF-16, in which a character takes one or two

_DATES = {"date", "before_from", "recent_from", "recent_to"}
_FIRST_DATE = "1900-03-01"  # Excel has none before 1900, and miscounts until that March
_SHARES = {"satisfied", "confidence"}
_SAMPLED = 200  # rows, to choose a column's width and number format
_NARROWEST, _WIDEST = 11, 70  # characters
_FILTER_BUTTON = 4
_ROWS_NAMED = 50


class TableSheets:
    """`notes` is complete once the sheets have been written."""

    def __init__(self) -> None:
        self._splits: list[str] = []
        self._long_rows: dict[str, list[int]] = {}

    def of(self, name: str, header: list[str], rows: Iterator[FlatRow], count: int) -> list[Sheet]:
        """Rows past a sheet's limit go on in "name 2", "name 3" and so on."""
        sample = list(islice(rows, _SAMPLED))
        # A header is only written above a row.
        rows = chain(sample or [[None] * len(header)], rows)
        further = [f"{name} {part}" for part in range(2, math.ceil(count / SHEET_ROWS) + 1)]
        self._splits += [f"{name} goes on in the sheet '{title}'." for title in further]
        columns = [[row[place] for row in sample] for place in range(len(header))]
        options = {
            "column_widths": list(map(_width, header, columns)),
            "column_formats": {
                heading: Format().set_num_format(pattern)
                for heading, values in zip(header, columns, strict=True)
                if (pattern := _number_format(heading, values))
            },
            "header_format": header_format(),
            "freeze_panes": {"row": 1, "col": 0},
            "autofilter": True,
            "page_setup": {"landscape": True, "fit_to_pages": (1, 0), "repeat_rows": 0},
        }
        return [
            Sheet(title, self._records(title, header, islice(rows, SHEET_ROWS)), options)
            for title in (name, *further)
        ]

    def notes(self) -> Iterator[tuple[str, str]]:
        for split in self._splits:
            yield "Split", split
        for title, numbers in self._long_rows.items():
            where = ", ".join(map(str, numbers[:_ROWS_NAMED]))
            if len(numbers) > _ROWS_NAMED:
                where += ", …"
            rest = "text too long for a cell goes on to the right of the last column."
            yield "Long text", f"{title}, row {where}: {rest}"

    def _records(self, title: str, header: list[str], rows: Iterator[FlatRow]) -> Iterator[Row]:
        dated = _DATES.intersection(header)
        for number, cells in enumerate(rows, 2):
            record = dict(zip(header, cells, strict=True))
            for heading in dated:
                if (day := record[heading]) and day >= _FIRST_DATE:
                    record[heading] = date.fromisoformat(day)
            if max(map(length_hint, cells)) > CELL_UNITS // 2 and spill(record):
                self._long_rows.setdefault(title, []).append(number)
            yield record


def spill(record: Row) -> bool:
    """Move what does not fit its cell to new cells at the row's end. Whether any did."""
    width = len(record)
    for heading, value in list(record.items()):
        if isinstance(value, str) and value:
            record[heading], *rest = _cell_sized(value)
            record |= {f"{heading}, part {number}": part for number, part in enumerate(rest, 2)}
    return len(record) > width


def _cell_sized(text: str) -> Iterator[str]:
    while text:
        units = text[:CELL_UNITS].encode("utf-16-le", "replace")[: 2 * CELL_UNITS]
        part = units.decode("utf-16-le", "ignore")  # drops half a pair at the end
        yield part
        text = text[len(part) :]


def _width(heading: str, values: FlatRow) -> int:
    longest = max(map(length_hint, values), default=0)
    return min(max(longest + 1, len(heading) + _FILTER_BUTTON, _NARROWEST), _WIDEST)


def _number_format(heading: str, values: FlatRow) -> str | None:
    if heading in _SHARES or heading.endswith("_rate"):
        return "0%"
    if heading != "q" and any(isinstance(value, float) for value in values):
        return "0.00"
    return None
