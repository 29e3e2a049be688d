"""Can I send it?"""

from dataclasses import dataclass
from pathlib import Path

from textual.dom import DOMNode

from absa_tui.analysis import Analysis
from absa_tui.answers.catalogue import TABLES
from absa_tui.base.errors import UserError
from absa_tui.export import FORMATS, write, write_per_site
from absa_tui.ui.dialogs.dialog import Chooser, Prompt, typed_path
from absa_tui.ui.drawing.text import counted
from absa_tui.ui.jobs import Jobs
from absa_tui.ui.widgets.finder import Choice


@dataclass(frozen=True)
class Export:
    name: str  # for the file or folder
    suffix: str
    table: str = "ratings"
    per_site: bool = False


_ABOUT = {"corrections": "your corrections, as labels for absa-train"}
_CHOICES = [
    Choice(Export("report", ".html"), "Report", "one HTML page with charts and quotes", "Send"),
    Choice(Export("workbook", ".xlsx"), "Workbook", "every table, and the method, in xlsx", "Send"),
    Choice(Export("reports", ".html", per_site=True), "Report per site", "in a folder", "Send"),
    Choice(Export("workbooks", ".xlsx", per_site=True), "Workbook per site", "in a folder", "Send"),
    *(Choice(Export(name, ".csv", name), name, _ABOUT.get(name, ""), "Table") for name in TABLES),
]


def choose_export(over: DOMNode, jobs: Jobs, analysis: Analysis, source: Path) -> None:
    """Asks what to write and where, and before replacing anything."""

    def ask_where(export: Export) -> None:
        def checked(text: str) -> Path:
            path = typed_path(text)
            if not export.per_site and path.suffix.lower() not in FORMATS:
                raise UserError(f"End the name with one of {', '.join(FORMATS)}.")
            return path

        name = f"{source.absolute().stem}-{export.name}{export.suffix * (not export.per_site)}"
        note = f"In {Path.cwd()}, unless you give a full path."
        note += " For JSON, end it with .json or .jsonl." * (export.suffix == ".csv")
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
            write(analysis, path, export.table)
            return f"Saved {path.absolute()}"

        over.app.notify(f"Writing {path.name}…", timeout=2)
        jobs.start("export", work, lambda said: over.app.notify(said, timeout=10), writes=True)

    unscored = analysis.tally.get("not yet scored", 0)
    notes = [
        f"Follows the filter: {analysis.selection.describe() or 'all the reviews'}.",
        f"{counted(unscored, 'review')} not yet scored will be left out." * bool(unscored),
    ]
    Chooser[Export]("Export", _CHOICES, " ".join(notes)).open(over, ask_where)
