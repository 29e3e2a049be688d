"""Labelled sentences in the paper's form: one dominant attribute or none, and one score."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from absa_tui.base.errors import UserError
from absa_tui.pack import OVERALL
from absa_tui.scores import NEUTRAL_SCORE, NOT_JUDGED
from trainer.baselines.tokens import tokenise
from trainer.datasets.example import ABSENT, Example, sentence_key
from trainer.progress import console

NONE = ""
# The paper gives no list. Negations, degree words and conjunctions of contrast stay.
STOP_WORDS = frozenset(
    """a an the of that this these those and or to in on at by for from with as is are was were be
    been am it its it's i me my we us our you your has have had""".split()  # noqa: SIM905
)

# Gives each text's attribute (NONE for none) and its score.
Classifier = Callable[[Sequence[str]], tuple[Sequence[str], Sequence[int]]]


@dataclass(frozen=True)
class TaskSentence:
    example: Example
    attribute: str
    scores: frozenset[int]  # several where the source has only polarity; none without a label

    @property
    def text(self) -> str:
        return self.example.text

    @property
    def score(self) -> int:
        """The score to train on: the mildest that the source allows."""
        return min(self.scores, key=lambda score: abs(score - NEUTRAL_SCORE))


def content_words(texts: Sequence[str]) -> list[list[str]]:
    """The paper's pre-processing: lower case, no stop words, no punctuation but the dollar sign."""
    return [
        [word for word in words if word not in STOP_WORDS and (word[0].isalnum() or word[0] == "$")]
        for words in tokenise(texts)
    ]


def in_paper_form(examples: Sequence[Example]) -> list[TaskSentence]:
    """Where a source names no dominant attribute, the first that it lists stands in."""
    sentences = []
    for example in examples:
        present = (name for name, states in example.states.items() if ABSENT not in states)
        name = example.dominant or next(present, NONE)
        states = example.states.get(name, frozenset())
        scores = frozenset(NEUTRAL_SCORE if state == NOT_JUDGED else state for state in states)
        sentences.append(TaskSentence(example, NONE if name == OVERALL else name, scores))
    return sentences


def training_set(
    labelled: Sequence[TaskSentence], test: Sequence[TaskSentence], limit: int | None, seed: int
) -> list[TaskSentence]:
    """Up to `limit` sentences that are not in the test, shuffled: any start is a fair sample."""
    if not any(sentence.attribute for sentence in test):
        raise UserError(
            "No sentence in the test file has an attribute: there is nothing to measure"
        )
    tested = {sentence_key(sentence.text) for sentence in test}
    kept = [sentence for sentence in labelled if sentence_key(sentence.text) not in tested]
    if not kept:
        raise UserError("Every training sentence is also in the test file. Test on other sentences")
    if len(kept) < len(labelled):
        console.print(f"Left out of training, as in the test too: {len(labelled) - len(kept):,}")
    return [kept[row] for row in np.random.default_rng(seed).permutation(len(kept))[:limit]]
