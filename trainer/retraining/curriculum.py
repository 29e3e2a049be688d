"""What the student is shown: the labels, and for a pack that must not forget, text to rehearse."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from absa_tui.scoring.words import find_words
from trainer.datasets.example import ANYTHING, ONLY_ABSENT, Example
from trainer.datasets.labels import mentioned
from trainer.fitting.targets import Targets
from trainer.retraining.cues import Cues, find_cues
from trainer.retraining.origin import Origin
from trainer.retraining.tuning import Drill
from trainer.retraining.twins import cue_pattern, twins

REHEARSED = 2400  # sentences in all, counting repeats
TWINS = 300  # for all new attributes together, and twice as many counter-examples
_FEW_LABELS = 40  # fewer than this are weighted up, to be heard among the rehearsed
_MOST_WEIGHT = 4
_CUE_SAMPLE = 3000


class Curriculum:
    """Lessons made from `examples` and `unlabelled` alone, so that other sentences stay unseen."""

    def __init__(
        self, origin: Origin, examples: Sequence[Example], unlabelled: Sequence[str], seed: int
    ) -> None:
        self._origin, task = origin, origin.task
        self.cues: dict[str, Cues] = {}
        self.support: list[Drill] = []
        made = []
        for name in task.added:
            own = [example for example in examples if name in mentioned(example)]
            others = [e.text for e in examples if name not in mentioned(e)] + list(unlabelled)
            self.cues[name] = cues = self._find_cues(own, others)
            if not task.new_domain:  # a new domain's sentences are each other's counter-examples
                made += twins(own, name, cues, TWINS // len(task.added), seed)
        if task.new_domain:
            return
        if made:
            self.support.append(self._lesson(made, 1))

        # A sentence with a cue may well have the new attribute, and then the old answer is stale.
        patterns = [cue_pattern(cues) for cues in self.cues.values()]
        clear = [text for text in unlabelled if not any(p.search(text) for p in patterns)]
        absent = dict.fromkeys(task.added, ONLY_ABSENT)
        rehearsed = [Example(text, absent, unlisted=ANYTHING) for text in clear]
        self.support.append(self._lesson(rehearsed, REHEARSED / len(rehearsed)))

    def labelled(self, examples: Sequence[Example], share: float = 1) -> Drill:
        weight = np.clip(_FEW_LABELS / len(self._origin.task.examples), 1, _MOST_WEIGHT)
        lesson = self._lesson(examples, share)
        weights = (lesson.targets.weights * weight).astype(np.float16)
        return replace(lesson, targets=replace(lesson.targets, weights=weights))

    def drill(self, texts: Sequence[str], targets: Targets, share: float = 1) -> Drill:
        anchors = None if self._origin.task.new_domain else self._origin.vectors(texts)
        return Drill(texts, targets, share, anchors)

    def _lesson(self, examples: Sequence[Example], share: float) -> Drill:
        texts, targets = [example.text for example in examples], self._origin.completed(examples)
        for name, cues in self.cues.items():
            _give_spans(texts, targets, self._origin.task.attributes.index(name), cues)
        return self.drill(texts, targets, share)

    def _find_cues(self, own: Sequence[Example], others: Sequence[str]) -> Cues:
        origin, own = self._origin, own[:_CUE_SAMPLE]
        texts = [*(example.text for example in own), *others[:_CUE_SAMPLE]]
        chances = origin.answers(texts).spans[:, 0]
        return find_cues(origin.vocabulary, origin.embeddings, texts, chances, len(own))


def _give_spans(texts: Sequence[str], targets: Targets, column: int, cues: Cues) -> None:
    """A new attribute owns its cues, and the spans nearer to them than to another target."""
    has_it = targets.states[:, column, 0] < 0.5
    words, firsts = find_words(texts), targets.first_words
    for row in np.flatnonzero(has_it).tolist():
        own = np.arange(firsts[row], firsts[row] + targets.word_counts[row])
        places = zip(words.starts[own].tolist(), words.ends[own].tolist(), strict=True)
        is_cue = np.array([words.text[a:b].lower() in cues.words for a, b in places])
        if targets.owners[own, column].any() or not is_cue.any():
            continue
        is_target = is_cue | (targets.spans[own, 0] > 0.5)
        phrases = np.cumsum(~is_target)  # the words of one target share a number
        is_cue = is_target & np.isin(phrases, phrases[is_cue])
        nearest = np.abs(own[:, None] - own[is_target]).argmin(1)
        mine = own[is_cue[is_target][nearest]]
        targets.owners[mine, column] = targets.spans[mine].max(1)
