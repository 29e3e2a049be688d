"""The model got this one wrong: change a sentence's attributes and scores."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.dom import DOMNode

from absa_tui.analysis import Analysis, Swap
from absa_tui.answers.quotes import Quote
from absa_tui.scores import NOT_JUDGED
from absa_tui.ui.dialogs.dialog import Dialog
from absa_tui.ui.drawing.sentences import highlighted, score_mark
from absa_tui.ui.drawing.text import fit, line
from absa_tui.ui.session import Session
from absa_tui.ui.widgets.canvas import Paragraph
from absa_tui.ui.widgets.rows import Rows

Labels = list[tuple[str, int]]

_NAME = 14
_OPTIONS: dict[int | None, Text] = {
    None: line("absent"),
    NOT_JUDGED: line("not judged"),
    **{score: score_mark(score) for score in range(1, 6)},
}


class CorrectDialog(Dialog[Labels | None]):
    """Answers with the labels, the dominant one first, or with None for the model's own."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "save", "save"),
        Binding("1", "score(1)", "score", key_display="1-5"),
        *(Binding(str(score), f"score({score})", show=False) for score in (0, 2, 3, 4, 5)),
        Binding("space", "score(None)", "absent"),
        Binding("backspace,delete", "score(None)", show=False),
        Binding("left,h", "step(-1)", show=False),
        Binding("right,l", "step(1)", show=False),
        Binding("d", "dominant", "dominant"),
        Binding("r", "reset", "the model's"),
    ]

    def __init__(self, quote: Quote, attributes: Sequence[str]) -> None:
        super().__init__("Correct this sentence")
        self._quote, self._attributes = quote, attributes
        self._scores = {mention.attribute: mention.score for mention in quote.sentence.mentions}
        self._before = list(self._scores.items())
        self._rows = Rows(self._row)
        self._rows.show(len(attributes), next(iter(self._scores), 0))

    def body(self) -> ComposeResult:
        yield Paragraph(highlighted(self._quote.text, self._quote.sentence), "note")
        yield self._rows

    def _row(self, row: int, width: int) -> list[Text]:
        score = self._scores.get(row)
        options = [
            line((line("[", name, "]"), "chosen" if score is not None else "muted"))
            if option == score
            else line((f" {name.plain} ", "muted" if row == self._rows.cursor else "faint"))
            for option, name in _OPTIONS.items()
        ]
        first = len(self._scores) > 1 and next(iter(self._scores)) == row
        name = fit(self._attributes[row], _NAME)
        style = "muted" if score is None else "bold"
        return [line((name, style), *options, (" dominant" * first, "accent"))]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "reset" or self._quote.corrected

    def on_rows_moved(self, moved: Rows.Moved) -> None:
        edge = _NAME
        for option, name in _OPTIONS.items():
            if moved.x is not None and edge <= moved.x < edge + name.cell_len + 2:
                self.action_score(option)
            edge += name.cell_len + 2

    def action_score(self, score: int | None) -> None:
        if score is None:
            self._scores.pop(self._rows.cursor, None)
        else:
            self._scores[self._rows.cursor] = score
        self._rows.repaint()

    def action_step(self, step: int) -> None:
        options = list(_OPTIONS)
        place = options.index(self._scores.get(self._rows.cursor)) + step
        self.action_score(options[min(max(place, 0), len(options) - 1)])

    def action_dominant(self) -> None:
        if (row := self._rows.cursor) in self._scores:
            self._scores = {row: self._scores[row]} | self._scores
            self._rows.repaint()

    def action_reset(self) -> None:
        self.answer(None)

    def action_save(self) -> None:
        if list(self._scores.items()) == self._before:
            self.action_close()
        else:
            self.answer([(self._attributes[row], score) for row, score in self._scores.items()])


def correct_sentence(over: DOMNode, session: Session, analysis: Analysis, quote: Quote) -> None:
    def chosen(labels: Labels | None) -> None:
        def swap() -> Swap:
            if labels is None:
                return analysis.scored.uncorrect(quote.index)
            scheme = analysis.scheme
            topics = [(scheme.topics_under(scheme.attributes.index(a))[0], s) for a, s in labels]
            return analysis.scored.correct(quote.index, topics)

        session.correct(swap)

    CorrectDialog(quote, analysis.pack.attributes).open(over, chosen)
