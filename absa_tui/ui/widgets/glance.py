"""A business's top themes, in whatever room a tall screen has to spare."""

from rich.text import Text

from absa_tui.answers.profile import Overview
from absa_tui.answers.themes import Theme, themes
from absa_tui.ui.drawing.text import beside, line
from absa_tui.ui.drawing.themes import side_title, theme_line
from absa_tui.ui.jobs import Jobs
from absa_tui.ui.widgets.canvas import Canvas

_LEAST_HEIGHT, _GAP = 5, 4


class Glance(Canvas):
    def __init__(self) -> None:
        super().__init__(self._sides)
        self._jobs = Jobs(self)
        self._wanted: tuple[Overview, int] | None = None
        self._asked: tuple[Overview, int] | None = None
        self._attribute: int | None = None
        self._themes: list[Theme] = []

    def follow(self, overview: Overview, group: int, attribute: int | None) -> None:
        self._wanted, self._attribute = (overview, group), attribute
        self.on_resize()

    def on_resize(self) -> None:
        if self._wanted and self._wanted != self._asked and self.size.height >= _LEAST_HEIGHT:
            overview, group = self._asked = self._wanted
            self._themes = []
            self._jobs.start("glance", lambda: themes(overview.analysis, group), self._show)
        self.redraw()

    def _show(self, found: list[Theme]) -> None:
        self._themes = found
        self.redraw()

    def _sides(self, width: int) -> list[Text]:
        found = [theme for theme in self._themes if self._attribute in (None, theme.attribute)]
        if not (found and self._asked and self.size.height >= _LEAST_HEIGHT):
            return []
        names, half = self._asked[0].analysis.attributes, (width - _GAP) // 2
        about = "" if self._attribute is None else names[self._attribute]
        left, right = (
            [
                side_title(praised, half, about),
                *(theme_line(t, found[0].reviews, half) for t in found if t.praised == praised),
            ][: self.size.height - 2]
            for praised in (False, True)
        )
        return [line(("─" * width, "faint")), *beside(left, half + _GAP, right)]
