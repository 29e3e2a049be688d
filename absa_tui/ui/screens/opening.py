"""The first frame: shown while the files are read, and if they cannot be."""

import gc
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen

from absa_tui.analysis.settings import Settings
from absa_tui.demo import DEMO_REVIEWS
from absa_tui.ui.drawing.bars import Axis
from absa_tui.ui.drawing.text import Part, centred, name_paths
from absa_tui.ui.jobs import Jobs, explain
from absa_tui.ui.messages import ShowScreen
from absa_tui.ui.preferences import remember_paths
from absa_tui.ui.widgets.canvas import Canvas
from absa_tui.ui.widgets.key_bar import KeyBar

if TYPE_CHECKING:
    from absa_tui.pack import Pack

_FRAME = 0.12  # seconds
_TRACK = Axis(0, 20, 21)


class OpeningScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("r", "read", "try again"),
        Binding("o", "app.open", "open something else"),
        Binding("q", "app.quit", "quit"),
    ]

    def __init__(self, paths: Sequence[Path], settings: Settings) -> None:
        super().__init__()
        self._paths, self._settings, self._jobs = paths, settings, Jobs(self)
        self._failure, self._started = "", time.monotonic()
        self._canvas = Canvas(self._state, "state")
        self._next: Callable[[], object] | None = None

    def compose(self) -> ComposeResult:
        yield self._canvas
        yield KeyBar()

    def on_mount(self) -> None:
        self._animation = self.set_interval(_FRAME, self._canvas.redraw)
        self.call_after_refresh(self.action_read)

    def _state(self, width: int) -> list[Text]:
        name = name_paths(self._paths)
        state: list[Part]
        if self._failure:
            state = [(f"Could not open {name}", "bold"), "", (self._failure, "warning"), ""]
            state.append(("Press r to try again, or o to open something else.", "muted"))
        else:
            place = abs((time.monotonic() - self._started) / _FRAME % 32 - 16) + 2
            bar = _TRACK.bar(round(place), round(place) - 2, round(place) + 2, "accent")
            state = [("absa-tui", "key"), "", bar, "", f"Reading {name}…"]
        return centred(state, width, self._canvas.size.height)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "read" or bool(self._failure)

    def action_read(self) -> None:
        self._say("")
        self._jobs.start(
            "reading", self._read, self._go_on, lambda error: self._say(explain(error))
        )

    def _read(self) -> Callable[[], object]:
        """Gives the next step. The heavy imports happen here, in the job's thread."""
        from absa_tui.analysis import NoPackFitsError, choose_pack
        from absa_tui.analysis.reading import read
        from absa_tui.reviews import ColumnDoubtError
        from absa_tui.ui.dialogs.columns import column_chooser, settle_columns
        from absa_tui.ui.dialogs.model import choose_model
        from absa_tui.ui.screens.workbench import Workbench

        gc.collect()  # the reviews that were open before; see `share_processor`
        paths, settings = self._paths, self._settings

        def ask(doubt: ColumnDoubtError) -> None:
            self._say(f"It is not clear which column holds the {doubt.role}.")
            column_chooser(doubt.layout, doubt.role, doubt.candidates).open(
                self,
                lambda name: settle_columns(
                    self, paths, settings, doubt.layout, {doubt.role: name}
                ),
            )

        try:
            reviews = read(paths, settings)
        except ColumnDoubtError as doubt:
            return partial(ask, doubt)

        def work_with(pack: "Pack") -> None:
            self.post_message(ShowScreen(Workbench(paths, settings, reviews, pack, {})))

        def ask_model(reason: str) -> None:
            advice = "For another kind of business, make a model with absa-train fit."
            self._say(f"{reason} {advice}")
            note = f"{reason} If they are, choose the model here, or with --domain. {advice}"
            choose_model(self, self._jobs, None, work_with, note)

        if list(paths) != [DEMO_REVIEWS]:
            remember_paths(list(paths))
        try:
            return partial(work_with, choose_pack(reviews, settings))
        except NoPackFitsError as error:
            return partial(ask_model, error.reason)

    def _go_on(self, step: Callable[[], object]) -> None:
        """Not while the user is choosing something else to open."""
        self._next = None if self.is_active else step
        if self.is_active:
            step()

    def on_screen_resume(self) -> None:
        if self._next:
            self._go_on(self._next)

    def _say(self, failure: str) -> None:
        self._failure = failure
        if failure:
            self._animation.pause()
        else:
            self._animation.resume()
        self._canvas.redraw()
        self.refresh_bindings()
