"""A scored sentence: its words highlighted, its attributes and scores beside it."""

import re
from collections.abc import Sequence

from rich.text import Text

from absa_tui.answers.quotes import Quote
from absa_tui.scores import Mention, Sentence
from absa_tui.ui.drawing.text import Part, beside, fit, joined, line, spread, wrap

_LONGEST_NAME = 14
_FACES = ("·", "▼", "▽", "○", "△", "▲")  # by score; 0 is not judged

LEGEND = joined(
    [
        ("target", "target"),
        ("praise", "opinion5"),
        ("criticism", "opinion1"),
        line(("▼1", "level1"), (" to ", "muted"), ("▲5", "level5")),
        ("· not judged", "muted"),
        ("✎ yours", "muted"),
    ],
    "  ",
)


def highlighted(text: str, sentence: Sentence, search: str = "") -> Text:
    marked = line(text)
    for opinion in sentence.opinions:
        if opinion.words:
            marked.stylize(f"opinion{opinion.score or 3}", *opinion.words)
    for start, end in sentence.targets():
        marked.stylize("target", start, end)
    for found in re.finditer(re.escape(search), text, re.IGNORECASE) if search else ():
        marked.stylize("match", *found.span())
    return marked


def score_mark(score: int) -> Text:
    return line((f"{_FACES[score]}{score or ' '}", f"level{score}" if score else "muted"))


def labelled(
    words: Text,
    mentions: Sequence[Mention],
    attributes: Sequence[str],
    width: int,
    *,
    corrected: bool = False,
    confidence: bool = False,
    source: Part = "",
) -> list[Text]:
    """`words` wrapped, with a line for each mention on their left, and their source at the end."""
    names = min(max(map(len, attributes)), _LONGEST_NAME)

    def label(mention: Mention) -> Text:
        sure = f"{mention.confidence:5.0%}" * confidence
        note = ("✎".rjust(len(sure)), "accent") if corrected else (sure, "muted")
        name = fit(attributes[mention.attribute], names)
        return line((name, "muted"), " ", score_mark(mention.score), note)

    gutter = names + 5 + 5 * confidence
    labels: list[Part] = [label(mention) for mention in mentions] or [("✎" * corrected, "accent")]
    lines, room = wrap(words, width - gutter), width - gutter
    if credit := line(source):
        credit.truncate(room - 2, overflow="ellipsis")
        last = lines.pop() if lines[-1].cell_len + credit.cell_len + 2 <= room else ""
        lines.append(spread(last, (credit, "muted"), room))
    return beside(labels, gutter, lines)


def byline(quote: Quote, *, named: bool) -> Text:
    """Where and when a review was written, and its stars."""
    stars = "" if quote.stars is None else f"{quote.stars:.2g}★"
    return joined([quote.business * named, str(quote.date or ""), stars], " · ")
