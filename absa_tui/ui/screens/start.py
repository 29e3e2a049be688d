"""Choose what to open: a recent file, the demo, or anything on disk."""

import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import Screen

from absa_tui.demo import DEMO_REVIEWS
from absa_tui.ui.dialogs.help import help_dialog
from absa_tui.ui.drawing.text import line, name_paths
from absa_tui.ui.messages import Open
from absa_tui.ui.preferences import load_preferences
from absa_tui.ui.widgets.canvas import Canvas
from absa_tui.ui.widgets.finder import Choice, Field, Finder, matching, path_of
from absa_tui.ui.widgets.key_bar import KeyBar

Target = list[Path] | Path  # paths to open, or a folder to look into

_TITLE = [
    line(("absa-tui  ", "key"), ("··", "faint"), ("╺━●━╸", "level5"), ("··", "faint")),
    line(("What to fix, what is urgent and what changed, from your guests' reviews.", "muted")),
]
_HELP = [
    ("type", "Narrow the list, or give a path. A file dropped on the terminal works too."),
    ("enter", "Open the file, or look into the folder. “Open this folder” reads all of it."),
    ("formats", "CSV, spreadsheets, JSON, Parquet, zips of them, or one .txt per review."),
    ("ctrl+q", "Quit. The reviews never leave this machine."),
]


def _short(folder: Path) -> str:
    home = os.path.expanduser("~")  # noqa: PTH111 (Path's can raise)
    return str("~" / folder.relative_to(home) if folder.is_relative_to(home) else folder)


def _entries(folder: Path) -> list[Choice[Target]]:
    """Folders first, with no hidden ones."""
    try:
        with os.scandir(folder) as found:
            entries = [(not e.is_dir(), e.name.casefold(), e.name) for e in found]
    except OSError as error:
        return [Choice(folder.parent, "..", f"cannot read this folder: {error.strerror}", "Browse")]
    return [
        Choice([folder / name], name, heading="Browse")
        if is_file
        else Choice(folder / name, name + os.sep, heading="Browse")
        for is_file, _, name in sorted(entries)
        if not name.startswith(".")
    ]


class StartScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose", "open", priority=True),
        Binding("question_mark", "help", "help", priority=True),
        Binding("escape", "leave", "leave"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._folder, self._browsing = Path.cwd(), False
        self._entries = cache(_entries)
        self._shortcuts = list(self._recent_and_demo())
        hint = "Type to narrow the list, or give a path"
        self._finder = Finder(self._find, Field(hint=hint, keeps="question_mark"))

    def compose(self) -> ComposeResult:
        with Vertical(classes="page"):
            yield Canvas(lambda _: _TITLE, "title")
            yield self._finder
        yield KeyBar()

    def _recent_and_demo(self) -> Iterator[Choice[Target]]:
        for names in load_preferences().recent:
            paths = list(map(Path, names))
            if all(map(os.path.exists, paths)):
                yield Choice(paths, name_paths(paths), _short(paths[0].parent), "Recent")
        yield Choice([DEMO_REVIEWS], "Demo", "invented restaurants, to look around", "Try")

    def _find(self, typed: str) -> list[Choice[Target]]:
        folder, part = self._split(typed)
        choices = [] if self._browsing or folder != self._folder else list(self._shortcuts)
        if not part:
            choices.append(Choice([folder], "Open this folder", _short(folder), "Browse"))
        choices += [Choice(folder.parent, "..", heading="Browse"), *self._entries(folder)]
        return matching(choices, part)

    def _split(self, typed: str) -> tuple[Path, str]:
        """The folder to list, and the part of a name to look for in it."""
        if not (path := path_of(typed)):
            return self._folder, ""
        whole = Path(os.path.normpath(self._folder / path))
        if typed.endswith(("/", os.sep, "~")):
            return whole, ""
        return (whole.parent, whole.name) if len(path.parts) > 1 else (self._folder, str(path))

    def action_choose(self) -> None:
        if not (choice := self._finder.current):
            return
        if isinstance(choice.value, Path):
            self._folder, self._browsing = choice.value, choice.value != Path.cwd()
            self._finder.restart()
        else:
            self.post_message(Open(choice.value))

    def action_help(self) -> None:
        help_dialog([("Opening reviews", _HELP)]).open(self)

    def action_leave(self) -> None:
        if len(self.app.screen_stack) > 2:
            self.dismiss()
        else:
            self.app.exit()
