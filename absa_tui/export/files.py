"""Write an analysis to a file, or to a file for each site."""

from collections.abc import Callable
from pathlib import Path

from absa_tui.analysis import Analysis
from absa_tui.answers.table import Table
from absa_tui.base.storage import replacing, sweep_abandoned
from absa_tui.export.destination import (
    check_file,
    file_stems,
    format_named,
    inputs_of,
    make_folder,
    refuse_inputs,
)
from absa_tui.export.site_tables import SiteTables
from absa_tui.export.text_formats import write_csv, write_json, write_json_lines

Writer = Callable[[Path, int | None], None]  # to this path, for this group or for all


def write(analysis: Analysis, path: Path, table: str | Table = "ratings") -> None:
    """The extension picks the format. `table` is for the formats that hold only one."""
    suffix = check_file(path, inputs_of(analysis.reviews.summary))
    sweep_abandoned(path.resolve().parent)
    with replacing(path) as partial:
        _writer(analysis, suffix, table)(partial, None)


def write_per_site(
    analysis: Analysis,
    folder: Path,
    suffix: str,
    table: str = "ratings",
    on_written: Callable[[int, int], object] = lambda written, sites: None,
) -> list[Path]:
    """A file for each of the analysis's labels, in their order, compared with its peers."""
    suffix, inputs = format_named(suffix), inputs_of(analysis.reviews.summary)
    make_folder(folder)
    sweep_abandoned(folder)
    paths = [folder / f"{stem}{suffix}" for stem in file_stems(analysis.labels)]
    refuse_inputs(paths, inputs)
    for path in paths:
        check_file(path)
    writer = _writer(analysis, suffix, table)
    for group, path in enumerate(paths):
        with replacing(path) as partial:
            writer(partial, group)
        on_written(group + 1, len(paths))
    return paths


def _writer(analysis: Analysis, suffix: str, table: str | Table) -> Writer:
    """What all sites share is computed once, however often the writer is called."""
    tables = SiteTables(analysis)
    if suffix == ".html":
        from absa_tui.export.report import Report

        return Report(analysis).write
    if suffix == ".xlsx":
        from absa_tui.export.workbook import write_workbook

        return lambda path, group: write_workbook(tables, group, path)

    def write_table(path: Path, group: int | None) -> None:
        chosen = tables.table(table, group) if isinstance(table, str) else table
        encoding = "utf-8-sig" if suffix == ".csv" else "ascii"
        with path.open("w", encoding=encoding, errors="replace", newline="") as file:
            if suffix == ".csv":
                write_csv(chosen, analysis.pack.attributes, file)
            elif suffix == ".json":
                write_json(chosen, file)
            else:
                write_json_lines(chosen, file)

    return write_table
