"""Files, folders or rows -> one table of reviews, and an account of every row and file."""

import sqlite3
from contextlib import ExitStack
from pathlib import Path

import duckdb
import numpy as np

from absa_tui.base.errors import UserError
from absa_tui.base.read_options import ReadOptions
from absa_tui.reviews import limits
from absa_tui.reviews.assembly.duplicates import find_duplicates
from absa_tui.reviews.assembly.layouts import Layouts
from absa_tui.reviews.assembly.rows import InputRows
from absa_tui.reviews.columns.evidence import OpinionReader
from absa_tui.reviews.files import Found, Source, find_files, paths_in
from absa_tui.reviews.formats.archives import unpacked
from absa_tui.reviews.formats.detect import file_tables
from absa_tui.reviews.formats.memory import memory_table
from absa_tui.reviews.formats.table import FormatError, OwnOutputError
from absa_tui.reviews.model import ReadSummary
from absa_tui.reviews.store.stage import InputPart
from absa_tui.reviews.store.staging import Staging
from absa_tui.reviews.store.texts import Texts
from absa_tui.reviews.table import Reviews
from absa_tui.reviews.workspace import Workspace

DEFAULTS = ReadOptions()
IN_MEMORY = Path("reviews")  # what rows are called that come from no file


def read_reviews(
    source: Source, options: ReadOptions = DEFAULTS, reader: OpinionReader | None = None
) -> Reviews:
    """A bad file is an error if it was named, and is listed as skipped if it lay in a folder.

    Without a reader, columns are told from their names and the shape of their values alone.
    """
    paths = paths_in(source)
    files = find_files(paths) if paths else [Found(IN_MEMORY, IN_MEMORY, named=True)]
    try:
        with ExitStack() as on_failure:
            workspace = Workspace(sum(file.size for file in files), in_memory=not paths)
            on_failure.callback(workspace.close)
            if paths:
                files = [inner for file in files for inner in unpacked(file, workspace)]
                alone = sum(not file.skip for file in files) == 1
                staging = Staging(workspace, files, lambda f: file_tables(f, workspace, alone))
            else:
                staging = Staging(workspace, files, lambda _: [memory_table(source)])
            reviews = _read(Layouts(staging, options, reader), paths or [IN_MEMORY])
            workspace.shrink()
            on_failure.pop_all()
    except (OSError, sqlite3.Error, duckdb.IOException, duckdb.OutOfMemoryException) as error:
        cause = str(error).splitlines()[0]
        raise UserError(
            f"Cannot read the reviews: {cause}. Reading needs free space in the temporary folder; "
            "TMPDIR chooses another"
        ) from error
    return reviews


def _read(layouts: Layouts, paths: list[Path]) -> Reviews:
    parts = layouts.staging.parts
    if not layouts.reviews:
        for fields in layouts.others:
            layouts.reject_as_textless(fields)
        raise _nothing_read(parts, paths)
    texts = Texts(layouts.staging.workspace)
    rows = InputRows(layouts, texts)
    summary = _account_for_files(parts)
    original = find_duplicates(rows.identity())
    copies = np.flatnonzero(original >= 0)
    for values, is_missing in ((rows.stars, np.isnan), (rows.dates, np.isnat)):
        fuller = copies[is_missing(values[original[copies]]) & ~is_missing(values[copies])]
        values[original[fuller]] = values[fuller]
    textless = (original < 0) & (rows.measures.length == 0)
    misshapen = [part for part in parts if part.misshapen and not part.fault]
    misfits = sum(len(part.misshapen) for part in misshapen)
    counts = {
        "duplicate": len(copies),
        "rating without text": int((textless & ~np.isnan(rows.stars)).sum()),
        "no text": int((textless & np.isnan(rows.stars)).sum()),
        "too long": rows.too_long,
        "row does not fit the header": misfits,
    }
    summary.rows = len(original) + rows.too_long + misfits
    summary.set_aside = {reason: count for reason, count in counts.items() if count}
    for fields in layouts.reviews:
        summary.notes += fields.all_notes()
    summary.notes += [
        f"{part.file.path.name}: row {part.misshapen[0]:,} does not fit the header"
        + (f", nor do {len(part.misshapen) - 1:,} more" if len(part.misshapen) > 1 else "")
        for part in misshapen[: limits.ROWS_NAMED]
    ]
    described = map(layouts.describe, [*layouts.reviews, *layouts.others])
    summary.layouts = [layout for layout in described if layout.files]
    reviews = Reviews(rows, original < 0, texts, summary)
    if not len(reviews):
        cause = f"its text is {limits.LONG_REVIEW}" if rows.too_long else "no row has review text"
        layouts.reject(range(len(parts)), FormatError(cause))
        raise _nothing_read(parts, paths)
    return reviews


def _account_for_files(parts: list[InputPart]) -> ReadSummary:
    read = dict.fromkeys(part.file.path for part in parts if not part.fault)
    summary = ReadSummary(inputs=list(read))
    for part in (part for part in parts if part.fault):
        path, is_ours = part.file.path, isinstance(part.fault, OwnOutputError)
        if part.file.named and path not in read and not (read and is_ours):
            raise UserError(f"{path}: {part.fault}")
        sheet = f"sheet '{part.sheet}': " if part.sheet else ""
        summary.skipped_files.append((path, f"{sheet}{part.fault}"))
        if is_ours:
            summary.earlier_outputs.append(path)
    summary.skipped_files = list(dict.fromkeys(summary.skipped_files))
    return summary


def _nothing_read(parts: list[InputPart], paths: list[Path]) -> UserError:
    _account_for_files(parts)
    faults = {part.file.path: part.fault for part in parts}
    causes = [f"{path.name}: {fault}" for path, fault in list(faults.items())[:3]]
    if len(faults) > 3:
        causes.append(f"and {len(faults) - 3:,} more files")
    where = ", ".join(map(str, paths))
    return UserError(f"No reviews in {where}: {'; '.join(causes) or 'there are no files'}")
