"""Things criticised and praised, a line each."""

from rich.text import Text

from absa_tui.answers.themes import Theme
from absa_tui.ui.drawing.bars import meter
from absa_tui.ui.drawing.text import Part, line, spread

_SIDES = (("▼ Criticised", "level1"), ("▲ Praised", "level5"))


def side_title(praised: bool, width: int, about: str = "") -> Text:
    return spread(
        line((line(_SIDES[praised]), "bold"), " ", (about, "muted")), ("reviews", "muted"), width
    )


def theme_line(theme: Theme, most: int, width: int, lead: Part = "") -> Text:
    """`most` is the number of reviews that fills the meter."""
    words = line(
        lead, (theme.target, "bold"), ": " * bool(theme.opinions), ", ".join(theme.opinions)
    )
    bar = meter(theme.reviews / most, width // 8, _SIDES[theme.praised][1])
    return spread(words, line(bar, f" {theme.reviews:{len(f'{most:,}')},}"), width)
