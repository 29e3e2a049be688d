"""Type or paste a review, and watch it scored."""

from functools import cached_property

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import TextArea

from absa_tui.answers.provenance import languages_read
from absa_tui.pack import Pack
from absa_tui.scores import Scores, Sentence
from absa_tui.scoring.scorer import Scorer
from absa_tui.ui.dialogs.dialog import Dialog
from absa_tui.ui.drawing.sentences import captioned, highlighted, verdicts
from absa_tui.ui.drawing.text import line, number
from absa_tui.ui.widgets.canvas import Paragraph
from absa_tui.ui.widgets.rows import Rows


class PasteDialog(Dialog[None]):
    DEFAULT_CLASSES = "large"

    def __init__(self, pack: Pack) -> None:
        super().__init__("Try a review")
        self._pack, self._text = pack, ""
        self._sentences: list[Sentence] = []
        self._box = TextArea(placeholder="Type or paste a review. Nothing is saved.", compact=True)
        self._box.highlight_cursor_line = False
        self._rows = Rows(self._sentence, "scored")
        self._verdict = Paragraph(" ", "legend")

    def body(self) -> ComposeResult:
        yield self._box
        yield self._rows
        yield self._verdict

    @cached_property
    def _scorer(self) -> Scorer:
        return Scorer(self._pack)

    def on_text_area_changed(self) -> None:
        text = self._box.text

        def show(scores: Scores) -> None:
            self._text, self._sentences = text, next(scores.by_review())
            why = f"This does not read as {languages_read(self._pack)}, so it is not scored."
            self._rows.show(len(self._sentences), instead=[(why if text.strip() else "", "muted")])
            overall = scores.reviews.predicted[0, self._pack.scheme.overall]
            stars = line(" Reads as ", (f"{number(overall)}★", "key"))
            self._verdict.say(stars if self._sentences else " ")

        self.jobs.start("pasted", lambda: self._scorer.score_reviews([text]), show)

    def _sentence(self, row: int, width: int) -> list[Text]:
        sentence = self._sentences[row]
        words = highlighted(self._text[sentence.start : sentence.end], sentence)
        return captioned(words, verdicts(sentence, self._pack.scheme), "", width)
