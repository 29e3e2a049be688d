"""The model got this one wrong: set a sentence's topics, scores and incidents."""

from dataclasses import dataclass
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.dom import DOMNode

from absa_tui.analysis import Analysis, Swap
from absa_tui.answers.quotes import Quote
from absa_tui.pack import Scheme
from absa_tui.scores import NEUTRAL_SCORE, NOT_JUDGED
from absa_tui.ui.dialogs.dialog import Chooser, Dialog
from absa_tui.ui.dialogs.topics import choose_topic
from absa_tui.ui.drawing.sentences import highlighted, score_mark
from absa_tui.ui.drawing.text import fit, joined, line, press
from absa_tui.ui.session import Session
from absa_tui.ui.widgets.canvas import Canvas, Paragraph
from absa_tui.ui.widgets.finder import Choice
from absa_tui.ui.widgets.rows import Rows

_NAME = 31
_SCORES = (1, 2, 3, 4, 5, NOT_JUDGED)


@dataclass
class DraftLabels:
    opinions: list[tuple[int, int]]  # topic and score, the main one first
    incidents: list[int]

    @classmethod
    def of(cls, quote: Quote) -> "DraftLabels":
        opinions = [(opinion.topic, opinion.score) for opinion in quote.sentence.opinions]
        return cls(opinions, [incident.kind for incident in quote.sentence.incidents])


class CorrectDialog(Dialog[DraftLabels | None]):
    """Answers with the new labels, or with None for the model's own. Incidents are listed last."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "save", "save"),
        Binding("1", "score(1)", "score", key_display="1-5"),
        *(Binding(str(score), f"score({score})", show=False) for score in _SCORES[1:]),
        Binding("t", "topic", "change topic"),
        Binding("backspace", "remove", "remove", key_display="⌫"),
        Binding("delete,space", "remove", show=False),
        Binding("left,h", "step(-1)", show=False),
        Binding("right,l", "step(1)", show=False),
        Binding("a", "add", show=False),
        Binding("i", "incident", show=False),
        Binding("d", "main", show=False),
        Binding("r", "reset", show=False),
    ]

    def __init__(self, quote: Quote, scheme: Scheme) -> None:
        super().__init__("Correct this sentence")
        self._quote, self._scheme, self._labels = quote, scheme, DraftLabels.of(quote)
        self._rows, self._hints = Rows(self._row), Canvas(self._other_keys, "legend")

    def body(self) -> ComposeResult:
        yield Paragraph(highlighted(self._quote.text, self._quote.sentence), "note")
        yield self._rows
        yield self._hints

    def on_mount(self) -> None:
        self._show()

    def _show(self, cursor: int | None = None) -> None:
        count = len(self._labels.opinions) + len(self._labels.incidents)
        self._rows.show(count, cursor, [("It judges nothing.", "muted")])
        self._hints.redraw()

    def _row(self, row: int, width: int) -> list[Text]:
        opinions = self._labels.opinions
        if row >= len(opinions):
            kind = self._scheme.incidents[self._labels.incidents[row - len(opinions)]]
            return [line(("Incident: ", "muted"), (kind.name, "alarm"))]
        topic, score = opinions[row]
        others = "muted" if row == self._rows.cursor else "faint"
        options = [
            line((line("[", score_mark(option), "]"), "chosen"))
            if option == score
            else line((f" {score_mark(option).plain} ", others))
            for option in _SCORES
        ]
        return [line(fit(self._scheme.topics[topic].name, _NAME), *options)]

    def _other_keys(self, width: int) -> list[Text]:
        hints = [
            press("a", "add a topic"),
            press("i", "add an incident") if self._scheme.incidents else "",
            press("d", "put first") if len(self._labels.opinions) > 1 else "",
            press("r", "the model's again") if self._quote.corrected else "",
        ]
        return [line(" ", joined(hints, "  "))]

    @property
    def _opinion(self) -> tuple[int, int] | None:
        """The one under the cursor."""
        row, opinions = self._rows.cursor, self._labels.opinions
        return opinions[row] if row < len(opinions) else None

    def _replace(self, topic: int, score: int) -> None:
        self._labels.opinions[self._rows.cursor] = topic, score
        self._show()

    def on_rows_moved(self, moved: Rows.Moved) -> None:
        start = _NAME
        for score in _SCORES:
            end = start + score_mark(score).cell_len + 2
            if moved.click and start <= moved.click[0] < end:
                self.action_score(score)
            start = end

    def action_score(self, score: int) -> None:
        if opinion := self._opinion:
            self._replace(opinion[0], score)

    def action_step(self, step: int) -> None:
        if opinion := self._opinion:
            place = _SCORES.index(opinion[1]) + step
            self.action_score(_SCORES[min(max(place, 0), len(_SCORES) - 1)])

    def action_topic(self) -> None:
        if opinion := self._opinion:
            choose_topic(self, self._scheme, lambda topic: self._replace(topic, opinion[1]))
        else:
            self.action_add()

    def action_add(self) -> None:
        def add(topic: int) -> None:
            self._labels.opinions.append((topic, NEUTRAL_SCORE))
            self._show(len(self._labels.opinions) - 1)

        choose_topic(self, self._scheme, add)

    def action_incident(self) -> None:
        def add(kind: int) -> None:
            self._labels.incidents = sorted({*self._labels.incidents, kind})
            self._show(len(self._labels.opinions) + self._labels.incidents.index(kind))

        if choices := [Choice(at, kind.name) for at, kind in enumerate(self._scheme.incidents)]:
            Chooser[int]("Incident", choices).open(self, add)

    def action_remove(self) -> None:
        row, opinions = self._rows.cursor, self._labels.opinions
        if self._opinion:
            del opinions[row]
        elif self._labels.incidents:
            del self._labels.incidents[row - len(opinions)]
        self._show()

    def action_main(self) -> None:
        if self._opinion:
            self._labels.opinions.insert(0, self._labels.opinions.pop(self._rows.cursor))
            self._show(0)

    def action_reset(self) -> None:
        if self._quote.corrected:
            self.answer(None)

    def action_save(self) -> None:
        if self._labels == DraftLabels.of(self._quote):
            self.action_close()
        else:
            self.answer(self._labels)


def correct_sentence(over: DOMNode, session: Session, analysis: Analysis, quote: Quote) -> None:
    def swap(labels: DraftLabels | None) -> Swap:
        if labels is None:
            return analysis.scored.uncorrect(quote.index)
        return analysis.scored.correct(quote.index, labels.opinions, labels.incidents)

    CorrectDialog(quote, analysis.scheme).open(
        over, lambda labels: session.correct(lambda: swap(labels))
    )
