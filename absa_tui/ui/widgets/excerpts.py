"""What guests wrote about the row under the cursor, in whatever room there is."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from rich.text import Text

from absa_tui.analysis import Analysis
from absa_tui.answers.phrases import phrases, telling_quotes
from absa_tui.answers.quotes import Quote, QuoteFilter, quotes
from absa_tui.answers.wording import quoted
from absa_tui.ui.drawing.sentences import byline, captioned, highlighted
from absa_tui.ui.drawing.text import Part, wrap
from absa_tui.ui.jobs import Jobs
from absa_tui.ui.widgets.canvas import Canvas
from absa_tui.ui.widgets.quote_list import filter_key

IN_THEIR_WORDS = ("In their words", "bold")

_MOST_QUOTES = 10
_ROOMY = 14  # lines: from here on, quotes are set apart


@dataclass(frozen=True)
class _Found:
    phrases: list[str] = field(default_factory=list)
    quotes: list[Quote] = field(default_factory=list)


class Excerpts(Canvas):
    def __init__(self, classes: str = "") -> None:
        super().__init__(self._paragraphs, classes)
        self._jobs = Jobs(self)
        self._lead: Sequence[Part] = ()
        self._wanted: tuple[Analysis, QuoteFilter] | None = None
        self._asked: Hashable = None
        self._found = _Found()

    def follow(
        self, analysis: Analysis, wanted: QuoteFilter | None, lead: Sequence[Part] = ()
    ) -> None:
        """`lead` is said at once, above the phrases and quotes."""
        self._wanted, self._lead = (analysis, wanted) if wanted else None, lead
        self.on_resize()

    def on_resize(self) -> None:
        """Nothing is fetched while there is no room to show it."""
        asked = self._wanted and (self._wanted[0], filter_key(self._wanted[1]))
        if self._wanted and asked != self._asked and self.size.height:
            analysis, wanted = self._wanted
            self._asked, self._found = asked, _Found()
            self._jobs.start("excerpts", lambda: _find(analysis, wanted), self._show)
        self.redraw()

    def _show(self, found: _Found) -> None:
        self._found = found
        self.redraw()

    def _paragraphs(self, width: int) -> list[Text]:
        lines = [wrapped for part in self._lead if part for wrapped in wrap(part, width)]
        if not self._wanted:
            return lines
        (analysis, wanted), height = self._wanted, self.size.height
        if self._found.phrases:
            lines += wrap((quoted(self._found.phrases), "accent"), width)
        named = wanted.group is None or bool(analysis.selection.group_by)
        for quote in self._found.quotes:
            words = highlighted(quote.text, quote.sentence, topic=wanted.topic)
            gap = [Text()] if lines and height >= _ROOMY else []
            drawn = gap + captioned(words, "", byline(quote, named=named), width)
            if len(lines) + len(drawn) <= height:
                lines += drawn
        return lines


def _find(analysis: Analysis, wanted: QuoteFilter) -> _Found:
    is_one_side = wanted.topic is not None and bool(wanted.scores)
    return _Found(
        phrases(analysis, wanted) if is_one_side else [],
        quotes(analysis, telling_quotes(analysis, wanted, _MOST_QUOTES)),
    )
