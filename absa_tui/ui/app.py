"""The app: which screen is up, the theme, and the command palette."""

import asyncio
import gc
import os
import signal
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import ClassVar

from rich.console import RenderableType
from rich.segment import Segment
from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.color import Color
from textual.filter import LineFilter
from textual.notifications import Notification, Notify, SeverityLevel
from textual.worker import WorkerFailed

from absa_tui.analysis.settings import Selection, Settings
from absa_tui.base.console import say
from absa_tui.base.faults import report_fault
from absa_tui.ui.dialogs.dialog import Chooser
from absa_tui.ui.drawing.text import UNSAFE, plain
from absa_tui.ui.jobs import Jobs, wind_down
from absa_tui.ui.messages import Open, ShowScreen
from absa_tui.ui.preferences import load_preferences, remember_theme
from absa_tui.ui.screens.opening import OpeningScreen
from absa_tui.ui.screens.start import StartScreen
from absa_tui.ui.themes import DARK, LIGHT, PALETTES
from absa_tui.ui.type_ahead import TypeAhead
from absa_tui.ui.widgets.finder import Choice

_SWITCH_INTERVAL = 0.001  # seconds
_GC_THRESHOLDS = (3000, 10, 500)
_SHORTEST_TOAST = 0.5  # seconds
_PATIENCE = 1.0  # seconds that quitting waits for jobs that write nothing


class _NoControls(LineFilter):
    """Text pasted into Textual's own input boxes does not pass through `plain`."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            s if s.text.isprintable() else s._replace(text=UNSAFE.sub("", s.text)) for s in segments
        ]


class _Toast(Notification):
    """Textual 8.2.8 spins for ever on the timer of a toast that is rebuilt as it expires."""

    @property
    def time_left(self) -> float:
        return max(super().time_left, _SHORTEST_TOAST)

    @property
    def has_expired(self) -> bool:
        return super().time_left <= 0


class AbsaApp(App[None]):
    TITLE = "absa-tui"
    CSS_PATH = "app.tcss"
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]  # noqa: RUF012
    # With priority, or a dialog or a text box would keep the key to itself.
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", show=False, priority=True)]

    def __init__(self, paths: Sequence[Path], settings: Settings) -> None:
        super().__init__()
        self._paths, self._settings = paths, settings
        self._jobs, self._no_controls = Jobs(self), _NoControls()
        self.type_ahead = TypeAhead(self)
        for palette in PALETTES.values():
            self.register_theme(palette.theme())
        self.theme = PALETTES.get(load_preferences().theme, DARK).name

    def on_mount(self) -> None:
        if sys.platform != "win32" and not self.is_headless:  # so that the terminal is restored
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.exit)
        if self._paths:
            self.push_screen(OpeningScreen(self._paths, self._settings))
        else:
            self.push_screen(StartScreen())

    async def on_event(self, event: events.Event) -> None:
        typed = isinstance(event, events.Key | events.Paste) and not event.is_forwarded
        if not typed or self.type_ahead.admits(event):
            await super().on_event(event)

    def on_open(self, asked: Open) -> None:
        """The command line's filter and columns were meant for its own files."""
        given = self._settings
        general = replace(given, selection=Selection(), reading=replace(given.reading, columns={}))
        settings = asked.settings or (general if self._paths else given)
        self.on_show_screen(ShowScreen(OpeningScreen(asked.paths, settings)))

    def on_show_screen(self, asked: ShowScreen) -> None:
        while len(self.screen_stack) > 2:
            self.pop_screen()
        self.switch_screen(asked.screen)

    def action_open(self) -> None:
        self.push_screen(StartScreen())

    def action_switch_theme(self) -> None:
        theme = self.theme = (LIGHT if self.current_theme.dark else DARK).name
        self._jobs.start("theme", lambda: remember_theme(theme), writes=True)

    def action_command_palette(self) -> None:
        """Every key that works now and has a tooltip. Textual's own fails in a tiny window."""
        choices = [
            Choice(
                partial(self.run_action, key.action, node), key.tooltip, self.get_key_display(key)
            )
            for node, key, enabled, _ in self.screen.active_bindings.values()
            if enabled and key.tooltip and node is not self
        ]
        if choices:
            Chooser[Callable[[], object]]("Commands", choices).open(self, self.call_later)

    def panic(self, *renderables: RenderableType) -> None:
        """Leave in silence. Textual would print every local variable, reviews among them."""
        super().panic()

    def _fatal_error(self) -> None:
        self.panic()

    @property
    def fault(self) -> BaseException | None:
        """The unexpected error that ended the app."""
        error = self._exception
        return error.error if isinstance(error, WorkerFailed) else error

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), self._no_controls]

    def notify(
        self,
        message: str,
        *,
        title: str = "",
        severity: SeverityLevel = "information",
        timeout: float | None = None,
        markup: bool = False,
    ) -> None:
        """Messages quote users' text, so none is markup."""
        seconds = timeout or self.NOTIFICATION_TIMEOUT
        self.post_message(Notify(_Toast(plain(message), title, severity, seconds, markup=False)))


def share_processor() -> None:
    """So that neither a busy job nor a full garbage collection holds up a key."""
    gc.set_threshold(*_GC_THRESHOLDS)
    sys.setswitchinterval(_SWITCH_INTERVAL)


def launch(paths: Sequence[Path], settings: Settings) -> None:
    """Run the app until the user leaves. With no paths, it asks for some."""
    share_processor()
    app = AbsaApp(paths, settings)
    app.run()
    if app.fault:
        say(f"absa-tui: {report_fault(app.fault)}")
    if not wind_down(_PATIENCE):
        # A thread still inside DuckDB or onnxruntime could crash an ordinary exit.
        os._exit(app.return_code or 0)
    if app.return_code:
        sys.exit(app.return_code)
