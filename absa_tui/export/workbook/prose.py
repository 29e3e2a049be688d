"""The sheets that are read and not computed with: the brief and the method."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, zip_longest
from operator import itemgetter

from rustpy_xlsxwriter import Format

from absa_tui.answers.table import Row, Table
from absa_tui.export.workbook.saving import NAVY, Sheet, header_format
from absa_tui.export.workbook.tables import spill

ProseLine = Sequence[str | None]  # a row's cells, or its first few

_GREY, _WASH = "#586675", "#E3EFF8"
# Headings, and the widths of their columns in characters.
_BRIEF = {"Section": 14, "Finding": 76, "Commonest phrases": 34, "In their words": 60}
_METHOD = {"topic": 26, "statement": 120}
_LINE_HEIGHT, _GAP, _SITE_HEIGHT, _TALLEST = 15, 4, 24, 409  # points
_ONE_PAGE_WIDE = {"landscape": True, "fit_to_pages": (1, 0), "repeat_rows": 0}


def brief_sheet(brief: Table, notice: str) -> Sheet:
    """Each site's name has a row of its own, and each heading is written once."""
    lines: list[ProseLine] = [[None, notice]] if notice else []
    site_rows = []
    for site, site_points in groupby(brief.rows, itemgetter("business")):
        if site is not None:
            lines.append([site])
            site_rows.append(len(lines))
        for heading, points in groupby(site_points, itemgetter("section")):
            for place, point in enumerate(points):
                shown = heading if site is not None and place == 0 else None
                lines.append([shown, point["text"], point["detail"], point["quote"]])

    site_format = (
        Format().set_bold().set_font_size(14).set_font_color(NAVY).set_background_color(_WASH)
    )
    options = {
        "column_widths": _BRIEF,
        "column_formats": [
            Format().set_bold().set_align("top"),
            _wrapped(),
            _wrapped().set_font_color(_GREY),
            _wrapped().set_italic(),
        ],
        "row_formats": dict.fromkeys(site_rows, site_format),
        "row_heights": _heights(lines, _BRIEF) | dict.fromkeys(site_rows, _SITE_HEIGHT),
        "header_format": header_format(),
        "sheet_view": {"gridlines": False},
        "page_setup": _ONE_PAGE_WIDE,
    }
    return Sheet("brief", _rows(lines, _BRIEF), options)


def method_sheet(statements: Sequence[ProseLine], late_notes: Iterable[ProseLine]) -> Sheet:
    """`late_notes` are read only once the sheets before this one are written."""
    options = {
        "column_widths": _METHOD,
        "column_formats": [_wrapped().set_bold(), _wrapped()],
        "row_heights": _heights(statements, _METHOD),
        "header_format": header_format(),
        "page_setup": _ONE_PAGE_WIDE,
    }
    return Sheet("method", _rows(chain(statements, late_notes), _METHOD), options)


def _wrapped() -> Format:
    return Format().set_text_wrap().set_align("top")


def _heights(lines: Sequence[ProseLine], widths: dict[str, int]) -> dict[int, int]:
    """Not every spreadsheet program fits a row to its wrapped text."""

    def height(line: ProseLine) -> int:
        cells = zip(line, widths.values(), strict=False)
        depth = max(len(textwrap.wrap(text or "", width)) for text, width in cells)
        return min(depth * _LINE_HEIGHT + _GAP, _TALLEST)

    return {number: height(line) for number, line in enumerate(lines, 1)}


def _rows(lines: Iterable[ProseLine], headings: Iterable[str]) -> Iterator[Row]:
    for line in lines:
        row = dict(zip_longest(headings, line))
        spill(row)  # which also replaces a file name's lone surrogates, that XML cannot hold
        yield row
