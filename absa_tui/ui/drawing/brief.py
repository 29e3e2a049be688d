"""The brief's sentences, each beside its section's heading."""

import re

from rich.text import Text

from absa_tui.answers.points import Point
from absa_tui.answers.quotes import Quote
from absa_tui.ui.drawing.sentences import highlighted
from absa_tui.ui.drawing.text import beside, fit, line, wrap

HEADING_WIDTH = 11

_TONES = {"good": "level5", "bad": "level1"}
_OPENING = re.compile(r"[^:\d]+(?=:)|[^,\d]+(?=,)|\w+ \w+")  # a name before : or , else two words
_QUOTE_LINES = 2


def point_lines(heading: str, point: Point, quote: Quote | None, width: int) -> list[Text]:
    """With the guests' commonest phrases, or else with one guest's sentence."""
    room = width - HEADING_WIDTH
    lines = wrap(_toned(point), room)
    if point.detail:
        lines += wrap((point.detail, "muted"), room)
    elif quote:
        words = line("“", highlighted(quote.text, quote.sentence, topic=point.topic), "”")
        quoted = wrap((words, "muted"), room)
        if len(quoted) > _QUOTE_LINES:
            quoted[_QUOTE_LINES - 1 :] = [fit(line(quoted[_QUOTE_LINES - 1], "…"), room)]
        lines += quoted
    return beside([(heading, "muted")], HEADING_WIDTH, lines)


def _toned(point: Point) -> Text:
    """A good or bad point's opening words stand out."""
    text = line(point.text)
    if point.tone and (opening := _OPENING.match(point.text)):
        text.stylize("bold", 0, opening.end())
        text.stylize(_TONES[point.tone], 0, opening.end())
    return text
