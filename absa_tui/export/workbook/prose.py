"""The sheets that are read and not computed with."""

from collections.abc import Iterable, Iterator
from itertools import groupby, zip_longest
from operator import itemgetter

from rustpy_xlsxwriter import Format

from absa_tui.answers.table import Row, Table
from absa_tui.export.workbook.saving import NAVY, Sheet, header_format
from absa_tui.export.workbook.tables import spill

_GREY, _WASH = "#586675", "#E3EFF8"
_BRIEF_WIDTHS = {"Section": 14, "Finding": 72, "Commonest phrases": 32, "In their words": 62}


def brief_sheet(brief: Table, notice: str) -> Sheet:
    """Each site's name has a row of its own, and each heading is written once."""
    lines: list[list[str | None]] = [[None, notice]] if notice else []
    site_rows = []
    for site, site_points in groupby(brief.rows, itemgetter("business")):
        if site is not None:
            lines.append([site])
            site_rows.append(len(lines))
        for heading, points in groupby(site_points, itemgetter("section")):
            for place, point in enumerate(points):
                shown = heading if site is not None and place == 0 else None
                lines.append([shown, point["text"], point["detail"], point["quote"]])

    heading_format = Format().set_bold().set_font_color(_GREY).set_align("top")
    site_format = Format().set_bold().set_font_size(13).set_font_color(NAVY)
    options = {
        "column_widths": _BRIEF_WIDTHS,
        "column_formats": {
            "Finding": _wrapped(),
            "Commonest phrases": _wrapped().set_font_color(_GREY),
            "In their words": _wrapped().set_italic(),
        },
        "row_formats": dict.fromkeys(range(1, len(lines) + 1), heading_format)
        | dict.fromkeys(site_rows, site_format.set_background_color(_WASH)),
        "header_format": header_format(),
        "sheet_view": {"gridlines": False},
        "page_setup": {"landscape": True, "fit_to_pages": (1, 0), "repeat_rows": 0},
    }
    rows = (dict(zip_longest(_BRIEF_WIDTHS, line)) for line in lines)
    return Sheet("brief", _fitted(rows), options)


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
