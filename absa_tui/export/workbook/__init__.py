"""Every answer as a sheet of one workbook, written a row at a time."""

from absa_tui.export.workbook.book import write_workbook

__all__ = ["write_workbook"]
