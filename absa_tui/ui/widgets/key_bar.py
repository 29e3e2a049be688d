"""The keys that work now, as many as fit."""

from rich.text import Text

from absa_tui.ui.drawing.text import joined, press, spread
from absa_tui.ui.widgets.canvas import Canvas

_ALWAYS = ("question_mark", "escape")  # these keep their place on the right


class KeyBar(Canvas):
    def __init__(self) -> None:
        super().__init__(self._keys)

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.redraw())

    def _keys(self, width: int) -> list[Text]:
        hints = {
            key: press(key, binding.description, self.app.get_key_display(binding))
            for key, (_, binding, enabled, _) in self.screen.active_bindings.items()
            if binding.show and enabled
        }
        right = joined([hints.pop(key) for key in _ALWAYS if key in hints], "  ")
        left = list(hints.values())
        while left and sum(hint.cell_len + 2 for hint in left) + right.cell_len > width:
            left.pop()
        return [spread(joined(left, "  "), right, width)]
