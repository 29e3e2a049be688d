"""Results as files: CSV, JSON and JSON Lines tables, a workbook, and a report."""

from absa_tui.export.destination import FORMATS
from absa_tui.export.files import write, write_per_site

__all__ = ["FORMATS", "write", "write_per_site"]
