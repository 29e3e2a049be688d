"""Write a labels table for a person to go through."""

import io
from collections.abc import Sequence
from pathlib import Path

from xlsxwriter import Workbook

from absa_tui.answers.table import Table
from absa_tui.base.storage import replacing
from absa_tui.export.text_formats import write_csv, write_json_lines

_GUIDE = (
    "The attributes and scores are the model's guesses. Correct those that are wrong.",
    "Score: 1 very negative, 2 negative, 3 mixed or middling, 4 positive, 5 very positive;"
    " 0 if the attribute is mentioned but not judged.",
    "A sentence has a row for each attribute, the main one first. To add one, copy the row.",
    "For a sentence about no attribute, clear both cells.",
    "A new name in the attribute column adds that attribute.",
    "Delete the rows that you did not check: all the others are learned as right.",
    "Then run: absa-train fit THIS-FILE --from PACK --out NEW-PACK",
)


def write_sheet(table: Table, attributes: Sequence[str], path: Path) -> None:
    suffix, text = path.suffix.lower(), io.StringIO(newline="")
    if suffix == ".xlsx":
        content = _workbook(table, attributes)
    elif suffix == ".csv":
        write_csv(table, attributes, text)
        content = text.getvalue().encode("utf-8-sig")
    else:
        write_json_lines(table, text)
        content = text.getvalue().encode()
    with replacing(path) as partial:
        partial.write_bytes(content)


def _workbook(table: Table, attributes: Sequence[str]) -> bytes:
    with Workbook(content := io.BytesIO(), {"in_memory": True}) as book:
        sheet, guide = book.add_worksheet("labels"), book.add_worksheet("guide")
        wrapped = book.add_format({"text_wrap": True, "valign": "top"})
        sheet.set_column(0, 0, 100, wrapped)
        sheet.set_column(1, 2, 16, wrapped)
        sheet.write_row(0, 0, table.columns, book.add_format({"bold": True, "bottom": 1}))
        sheet.freeze_panes(1, 0)
        for number, row in enumerate(table.rows, 1):
            sheet.write_string(number, 0, row["text"])
            if row["attribute"]:
                sheet.write_string(number, 1, row["attribute"])
                sheet.write_number(number, 2, row["score"])

        guide.set_column(0, 0, 100, wrapped)
        guide.set_column(1, 1, 16, wrapped)
        for column, lines in enumerate((_GUIDE, attributes)):
            for number, line in enumerate(lines):
                guide.write_string(number, column, line)
        names = f"=guide!$B$1:$B${len(attributes)}"
        last = sheet.xls_rowmax - 1
        menu = {"validate": "list", "source": names, "show_error": False}  # new names are allowed
        sheet.data_validation(1, 1, last, 1, menu)
        sheet.data_validation(1, 2, last, 2, {"validate": "list", "source": list(range(6))})
    return content.getvalue()
