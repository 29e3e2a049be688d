"""Can I send it?"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from textual.dom import DOMNode

from absa_tui.analysis import Analysis
from absa_tui.answers.catalogue import TABLES
from absa_tui.answers.table import Table
from absa_tui.answers.wording import counted
from absa_tui.base.errors import UserError
from absa_tui.export import FORMATS, write, write_per_site
from absa_tui.export.destination import TABLE_FORMATS
from absa_tui.ui.dialogs.dialog import Chooser, Prompt, typed_path
from absa_tui.ui.jobs import Jobs
from absa_tui.ui.widgets.finder import Choice


@dataclass(frozen=True)
class Export:
    name: str  # for the file or folder
    suffix: str
    table: str | Callable[[], Table] = "ratings"  # its name, or the job that makes it
    per_site: bool = False


_ABOUT = {
    "priorities": "the problems, in order",
    "themes": "dishes, staff and other things",
    "urgent": "the incidents",
    "corrections": "your corrections, as labels for absa-train",
}
_CHOICES = [
    Choice(Export("report", ".html"), "Report", "one web page that opens with the brief", "Send"),
    Choice(Export("workbook", ".xlsx"), "Workbook", "the brief and every table, for Excel", "Send"),
    Choice(Export("reports", ".html", per_site=True), "Report per site", "in a folder", "Send"),
    Choice(Export("workbooks", ".xlsx", per_site=True), "Workbook per site", "in a folder", "Send"),
    *(Choice(Export(name, ".csv", name), name, _ABOUT.get(name, ""), "Table") for name in TABLES),
]


def choose_export(
    over: DOMNode, jobs: Jobs, analysis: Analysis, source: Path, listed: Callable[[], Table] | None
) -> None:
    """Asks what to write and where, and before replacing anything. `listed` is what is in sight."""

    def ask_where(export: Export) -> None:
        def checked(text: str) -> Path:
            path = typed_path(text)
            endings = TABLE_FORMATS if callable(export.table) else FORMATS
            if not export.per_site and path.suffix.lower() not in endings:
                raise UserError(f"End the name with one of {', '.join(endings)}.")
            return path

        name = f"{source.absolute().stem}-{export.name}"
        name += "" if export.per_site else export.suffix
        note = f"In {Path.cwd()}, unless you give a full path."
        if export.suffix == ".csv":
            note += " For JSON, end it with .json or .jsonl."
        Prompt("Save as", note, checked, name).open(
            over,
            lambda path: jobs.start("looking", path.exists, lambda there: ask(export, path, there)),
        )

    def ask(export: Export, path: Path, there: bool) -> None:
        if not there:
            start(export, path)
            return
        what = "files of the same names in it" if export.per_site else "it"
        choices = [Choice(False, "Choose another name"), Choice(True, f"Replace {what}")]
        Chooser[bool]("Replace?", choices, f"{path} is already there.").open(
            over, lambda agreed: start(export, path) if agreed else ask_where(export)
        )

    def start(export: Export, path: Path) -> None:
        def work() -> str:
            if export.per_site:
                written = write_per_site(analysis, path, export.suffix)
                return f"Saved {counted(len(written), 'file')} in {path.absolute()}"
            write(analysis, path, export.table() if callable(export.table) else export.table)
            return f"Saved {path.absolute()}"

        over.app.notify(f"Writing {path.name}…", timeout=2)
        jobs.start("export", work, lambda said: over.app.notify(said, timeout=10), writes=True)

    note = f"Follows the filter: {analysis.selection.describe() or 'all the reviews'}."
    if unscored := analysis.tally.get("not yet scored", 0):
        note += f" {counted(unscored, 'review')} not yet scored will be left out."
    choices = list(_CHOICES)
    if listed:
        these = Export("sentences", ".csv", listed)
        choices.insert(0, Choice(these, "These sentences", "the whole list, as a table", "Here"))
    Chooser[Export]("Export", choices, note).open(over, ask_where)
