"""The sheets that are read and not computed with."""

from collections.abc import Iterable, Iterator

from rustpy_xlsxwriter import Format

from absa_tui.answers.table import Row
from absa_tui.export.workbook.saving import Sheet, header_format
from absa_tui.export.workbook.tables import spill


def method_sheet(statements: Iterable[tuple[str, str]]) -> Sheet:
    rows = ({"topic": heading, "statement": text} for heading, text in statements)
    options = {
        "column_widths": [24, 120],
        "column_formats": [_wrapped().set_bold(), _wrapped()],
        "header_format": header_format(),
        "freeze_panes": {"row": 1, "col": 0},
        "page_setup": {"landscape": True, "fit_to_pages": (1, 0)},
    }
    return Sheet("method", _fitted(rows), options)


def _wrapped() -> Format:
    return Format().set_text_wrap().set_align("top")


def _fitted(rows: Iterable[Row]) -> Iterator[Row]:
    """This also replaces the lone surrogates of a file's name, which XML cannot hold."""
    for row in rows:
        spill(row)
        yield row
