"""Choose a bundled model, or a pack made by absa-train."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from textual.dom import DOMNode

from absa_tui.base.errors import UserError
from absa_tui.pack import BUNDLED, MANIFEST, Pack, bundled_domains, load_pack, read_manifest
from absa_tui.ui.dialogs.dialog import Chooser, Prompt, typed_path
from absa_tui.ui.jobs import Jobs
from absa_tui.ui.preferences import load_preferences, remember_pack
from absa_tui.ui.widgets.finder import Choice


def _packs(current: Path | None) -> list[Choice[Path | None]]:
    """The bundled ones, those used before, and those in the working folder."""
    bundled = [BUNDLED / domain for domain in bundled_domains()]
    nearby = sorted(manifest.parent for manifest in Path().glob(f"*/{MANIFEST}"))
    folders = [*bundled, *filter(None, [current]), *map(Path, load_preferences().packs), *nearby]
    choices: list[Choice[Path | None]] = []
    for folder in dict.fromkeys(folder.resolve() for folder in folders):
        with suppress(UserError):
            attributes = ", ".join(read_manifest(folder)[0].scheme.rated)
            label = (
                f"{folder.name} (in use)"
                if current and folder == current.resolve()
                else folder.name
            )
            heading = "Bundled" if folder.parent == BUNDLED.resolve() else "Yours"
            choices.append(Choice(folder, label, attributes, heading))
    return [*choices, Choice(None, "Another folder…", "made by absa-train fit", "Yours")]


def choose_model(
    over: DOMNode,
    jobs: Jobs,
    current: Path | None,
    then: Callable[[Pack], object],
    note: str = "The reviews are scored again. Your corrections are kept.",
) -> None:
    def load(folder: Path) -> Pack:
        pack = load_pack(folder)
        if folder.parent != BUNDLED.resolve():
            remember_pack(folder)
        return pack

    def chosen(folder: Path | None) -> None:
        if folder:
            jobs.start("model", lambda: load(folder), then)
        else:
            Prompt("Model", "The path of the pack's folder.", typed_path).open(over, chosen)

    jobs.start(
        "model",
        lambda: _packs(current),
        lambda choices: Chooser[Path | None]("Model", choices, note).open(over, chosen),
    )
