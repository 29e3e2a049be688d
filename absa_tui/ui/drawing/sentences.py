"""A sentence as it was read: its words highlighted, and under it its topics and its source."""

from rich.text import Text

from absa_tui.answers import wording
from absa_tui.answers.quotes import Quote, highlights
from absa_tui.answers.search import Search
from absa_tui.pack import Scheme
from absa_tui.scores import NEUTRAL_SCORE, NOT_JUDGED, Sentence
from absa_tui.ui.drawing.text import Part, joined, line, spread, wrap

CORRECTED = "✎"

LEGEND = joined(
    [
        ("subject", "target"),
        ("praise", "opinion5"),
        ("complaint", "opinion1"),
        line(("1/5", "level1"), (" to ", "muted"), ("5/5", "level5"), (" its score", "muted")),
        (f"{CORRECTED} corrected by you", "muted"),
    ],
    "  ",
)


def highlighted(
    text: str, sentence: Sentence, search: Search | None = None, topic: int | None = None
) -> Text:
    """The words behind the opinions on one topic, or on all."""
    marked = line(text)
    for place, score in highlights(sentence, topic):
        marked.stylize("target" if score is None else f"opinion{score or NEUTRAL_SCORE}", *place)
    for start, end in search.spans(text) if search else ():
        marked.stylize("match", start, end)
    return marked


def score_mark(score: int) -> Text:
    return line(("not judged", "muted") if score == NOT_JUDGED else (f"{score}/5", f"level{score}"))


def verdicts(sentence: Sentence, scheme: Scheme, *, corrected: bool = False) -> Text:
    """Its incidents, then each topic with its score."""
    scored = dict.fromkeys((opinion.topic, opinion.score) for opinion in sentence.opinions)
    return joined(
        [
            (CORRECTED if corrected else "", "accent"),
            *((scheme.incidents[one.kind].name, "alarm") for one in sentence.incidents),
            *(
                line((f"{scheme.topics[topic].name} ", "muted"), score_mark(score))
                for topic, score in scored
            ),
        ],
        "  ",
    )


def byline(quote: Quote, *, named: bool) -> Text:
    """Where and when a review was written, and its stars."""
    facts = [
        quote.business if named else "",
        wording.day(quote.date) if quote.date else "",
        "" if quote.stars is None else f"{quote.stars:.2g}★",
    ]
    return line((joined(facts, " · "), "muted"))


def captioned(words: Text, caption: Part, source: Part, width: int) -> list[Text]:
    """`words` wrapped, the caption under them, and the source at the right of the last line."""
    lines, credit = wrap(words, width), line(source)
    if line(caption):
        lines += [line("  ", part) for part in wrap(caption, width - 2)]
    if not credit:
        return lines
    credit.truncate(max(width - 2, 1), overflow="ellipsis")
    has_room = lines[-1].cell_len + credit.cell_len + 2 <= width
    last = lines.pop() if has_room else ""
    return [*lines, spread(last, credit, width)]
