"""A run with no screen: check where the results will go, score, say what was read, write."""

import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from absa_tui.analysis import Analysis, Progress, SavedData, run
from absa_tui.analysis.selection import is_told
from absa_tui.analysis.settings import Settings
from absa_tui.answers.catalogue import table_maker
from absa_tui.answers.comparison import comparison_table, sides
from absa_tui.answers.own_topics import own_topic_lines
from absa_tui.answers.pace import pace
from absa_tui.answers.provenance import nothing_scored, tally_line
from absa_tui.answers.table import Table
from absa_tui.answers.wording import counted
from absa_tui.base.console import activity, harmless, say
from absa_tui.base.errors import UserError
from absa_tui.export import destination, write, write_per_site
from absa_tui.export.text_formats import write_csv

STDOUT = Path("-")
COMPARISON = "comparison"
_MOST_LISTED = 50  # layouts, and skipped files
_OBJECTS_BETWEEN_COLLECTIONS = 500_000  # at Python's 700, a quarter of a long export goes on them


@dataclass(frozen=True)
class Outputs:
    file: Path | None
    table: str | None
    compare: tuple[str, str] | None
    site_folder: Path | None
    site_format: str

    def check(self, inputs: Sequence[Path]) -> None:
        """Everything that can be refused before a review is read."""
        suffix = None
        if self.file:
            suffix = ".csv" if self.file == STDOUT else destination.check_file(self.file, inputs)
        if self.compare:
            one_table = suffix in destination.TABLE_FORMATS and not self.site_folder
            if not one_table or self.table not in (None, COMPARISON):
                raise UserError("--compare makes one table of its own: use --out FILE.csv or .json")
        elif self.table == COMPARISON:
            raise UserError("Say which two businesses or periods with --compare FIRST SECOND.")
        elif self.table is not None:
            table_maker(self.table)
        if self.site_folder:
            destination.format_named(self.site_format)
            destination.make_folder(self.site_folder)

    def check_against(self, begun: Analysis) -> None:
        """The rest, once it is known which files and businesses there are."""
        if self.file and self.file != STDOUT:
            destination.refuse_inputs([self.file], destination.inputs_of(begun.reviews.summary))
        if self.compare and not is_told(begun.selection.group_by, begun.reviews):
            sides(begun, *self.compare)


def run_headless(paths: Sequence[Path], settings: Settings, outputs: Outputs) -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    analysis = _analyse(paths, settings, outputs)
    _tell(analysis, told_domain=not (settings.domain or settings.model))
    if not analysis.tally["scored"]:
        raise UserError(nothing_scored(analysis.pack))

    name = outputs.table or "ratings"
    table = comparison_table(analysis, *outputs.compare) if outputs.compare else name
    if outputs.file == STDOUT:
        _print(table_maker(table)(analysis) if isinstance(table, str) else table, analysis)
    elif outputs.file:
        with activity("Writing"):
            write(analysis, outputs.file, table)
        say(f"Wrote {outputs.file}")
    if outputs.site_folder:
        with activity("Writing") as show:
            written = write_per_site(
                analysis,
                outputs.site_folder,
                outputs.site_format,
                name,
                lambda done, sites: show("Writing", done / sites, f"{done:,}/{sites:,} files"),
            )
        say(f"Wrote {counted(len(written), 'file')} in {outputs.site_folder}")


def _analyse(paths: Sequence[Path], settings: Settings, outputs: Outputs) -> Analysis:
    checked = False
    with activity("Reading") as show:

        def on_progress(now: Progress) -> None:
            nonlocal checked
            if not checked:
                outputs.check_against(Analysis(now.so_far(), settings.selection))
                checked = True
            done = f"{now.reviews_done:,}/{now.reviews:,} reviews"
            show("Scoring", now.reviews_done / now.reviews, ", ".join([done, *pace(now)]))

        return run(paths, settings, on_progress, saved=SavedData.load())


def _tell(analysis: Analysis, told_domain: bool) -> None:
    summary = analysis.reviews.summary
    how = " (told from the text; --domain overrides it)" if told_domain else ""
    say(f"Domain: {analysis.pack.name}{how}")
    for taken in summary.taken[:_MOST_LISTED]:
        say(f"Read {taken}")
    say(tally_line(analysis))
    if saved := len(analysis.scored.corrections):
        say(f"Your corrections: {analysis.corrections_applied:,} applied, of {saved:,} saved")
    for line in own_topic_lines(analysis):
        say(f"Your topic: {line}")
    for note in analysis.notes:
        say(f"Note: {note}")
    for path, reason in summary.skipped_files[:_MOST_LISTED]:
        say(f"Skipped {path}: {reason}")
    if (more := len(summary.skipped_files) - _MOST_LISTED) > 0:
        say(f"Skipped {more:,} more files. A workbook's method sheet lists them all.")


class _Terminal(io.TextIOWrapper):
    def write(self, row: str, /) -> int:
        return super().write(harmless(row.removesuffix("\r\n")) + "\n")


def _print(table: Table, analysis: Analysis) -> None:
    """UTF-8 whatever the console's code page. On a terminal, without escape codes."""
    if not sys.stdout:
        raise UserError("Cannot write to standard output: it is closed.")
    wrapper = _Terminal if sys.stdout.isatty() else io.TextIOWrapper
    out = wrapper(sys.stdout.buffer, encoding="utf-8", errors="replace", newline="")
    try:
        write_csv(table, analysis.pack.attributes, out)
        out.flush()
    except OSError as error:
        _discard_stdout()
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # a closed pipe; the latter on Windows
            raise UserError(f"Cannot write to standard output: {error.strerror}.") from error
    finally:
        out.detach()


def _discard_stdout() -> None:
    """What is left in its buffer would fail again, loudly, when Python exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
