"""What every report states: the model, the method, the filter, and what was left out."""

from absa_tui import __version__
from absa_tui.analysis import Analysis


def tally_line(analysis: Analysis) -> str:
    """Every input row on one line, such as "320 rows: 310 scored, 6 without text, ..."."""
    counts = ", ".join(f"{count:,} {reason}" for reason, count in analysis.tally.items())
    return f"{sum(analysis.tally.values()):,} rows: {counts}"


def provenance(analysis: Analysis) -> list[tuple[str, str]]:
    """Headings and their texts; a heading may repeat."""
    pack, tables, summary = analysis.pack, analysis.scored.tables, analysis.reviews.summary
    borrowed = [name for name in analysis.attributes if tables.is_borrowed(name)]
    corrected = len(analysis.scored.corrected_sentences)
    facts = [
        ("Model", f"{pack.name} ({pack.fingerprint[:8]}), absa-tui {__version__}"),
        ("Method", f"Corrected ratings: {tables.method}; 95% bootstrap, seed {analysis.seed}"),
        ("Borrowed calibration", ", ".join(borrowed)),
        ("Filter", analysis.selection.describe()),
        ("Reviews", tally_line(analysis)),
        ("Your corrections", f"{corrected:,} applied" if corrected else ""),
        *(("Note", note) for note in summary.notes),
        *(("Skipped", f"{path.name}: {reason}") for path, reason in summary.skipped_files),
    ]
    return [(heading, text) for heading, text in facts if text]
