"""One self-contained HTML report: no scripts, no requests, charts as inline SVG."""

from absa_tui.export.report.page import Report

__all__ = ["Report"]
