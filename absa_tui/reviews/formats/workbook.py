"""Excel and OpenDocument workbooks: a table per sheet."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from absa_tui.reviews import limits
from absa_tui.reviews.formats.archives import ARCHIVE_FAULTS, OFFICE
from absa_tui.reviews.formats.header import grid_table
from absa_tui.reviews.formats.table import FormatError, InputTable, OwnOutputError

DAMAGED = "the workbook is damaged or cut short"
_FILLED_CELL = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>/]*>')

Corner = tuple[int, int]  # row and column


def workbook_tables(path: Path, name: str) -> Iterator[InputTable]:
    members = _checked_members(path) if zipfile.is_zipfile(path) else []
    if "word/document.xml" in members or name.endswith((".doc", ".odt")):
        raise FormatError("it is a Word document. Copy its reviews into a spreadsheet, one a row")
    is_excel = "content.xml" not in members  # calamine has no merged cells of OpenDocument
    try:
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as workbook:
            if {"ratings", "method"} <= set(workbook.sheet_names):
                raise OwnOutputError("the workbook of results")
            for about in workbook.sheets_metadata:
                if about.visible == SheetVisibleEnum.Visible:
                    sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=is_excel)
                    merged = (sheet.merged_cell_ranges or []) if is_excel else []
                    if any(any(map(str.strip, cells)) for _, cells in _grid(sheet, [])):
                        table = grid_table(_grid(sheet, merged))
                        table.sheet = about.name
                        yield table
    except CalamineError as error:
        locked = "password" in str(error).lower()
        raise FormatError("the workbook needs a password" if locked else DAMAGED) from error


def _grid(
    sheet: CalamineSheet, merged: list[tuple[Corner, Corner]]
) -> Iterator[tuple[int, list[str]]]:
    if sheet.start is None:
        return
    # A business name merged down over its reviews belongs to each of them.
    reach = {(top, left - sheet.start[1]): bottom for (top, left), (bottom, _) in merged}
    carried: dict[int, tuple[int, str]] = {}
    for row, values in enumerate(sheet.iter_rows()):
        cells = [_cell_text(value) for value in values]
        for place, cell in enumerate(cells if reach else ()):
            if (row, place) in reach:
                carried[place] = reach[row, place], cell
            elif place in carried and row <= carried[place][0]:
                cells[place] = carried[place][1]
        yield row + 1, cells


def _cell_text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _checked_members(path: Path) -> list[str]:
    """Refuse what would not fit in memory: a sheet is held whole, empty cells included."""
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            if not OFFICE.intersection(archive.namelist()):
                raise FormatError("it is a zip archive: unpack it first")
            size = sum(member.file_size for member in members)
            if fault := limits.unpacking_fault(size, path.stat().st_size, limits.WORKBOOK_BYTES):
                raise FormatError(f"{fault}: save it as CSV")
            for member in members:
                if member.filename.startswith("xl/worksheets/"):
                    with archive.open(member) as sheet:
                        _check_area(sheet.read(16 * limits.MB))
            return archive.namelist()
    except ARCHIVE_FAULTS as error:
        raise FormatError(DAMAGED) from error


def _check_area(xml: bytes) -> None:
    """Of the filled cells: the size that a sheet declares counts formatted empty ones too."""
    cells = _FILLED_CELL.findall(xml)
    last = max({column for column, _ in cells}, key=lambda name: (len(name), name), default=b"")
    width = sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(last)))
    if width * max((int(row) for _, row in cells), default=0) > limits.WORKBOOK_CELLS:
        raise FormatError(f"a sheet spans more than the limit of {limits.WORKBOOK_CELLS:,} cells")
