"""A retraining from start to end: train on most labels, measure on the rest, finish on all."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from absa_tui.ratings.evidence import OVERALL
from absa_tui.scoring.pack import PREDICTOR, PUNKT, TOKENIZER, Manifest, Pack
from trainer.datasets.example import Example, sentence_key
from trainer.datasets.labels import mentioned
from trainer.fitting.lessons import Lesson
from trainer.packing.onnx_models import pack_of
from trainer.packs import with_tables
from trainer.retraining.curriculum import PASSES, Curriculum
from trainer.retraining.origin import Origin
from trainer.retraining.outcome import Outcome, measured, missed, share_kept
from trainer.retraining.rehearsal import rehearsal_sentences
from trainer.retraining.task import Task
from trainer.retraining.tuning import tune

HELD_OUT_SHARE = 0.2
HELD_OUT = (3, 1000)  # sentences: fewer say nothing, and more are not needed
UNREHEARSED = 150  # sentences on which forgetting is measured
MOST_REHEARSED = 5000  # of the user's unlabelled sentences
SEEN_IN_ALL = 20_000  # sentences; a large file takes fewer passes
FEWEST_PASSES = 2
INSISTED_ON = 500  # up to this many labels for a pack are corrections, to be learned one and all
INSISTING_ROUNDS = 5
NEVER = 1.01  # a threshold


class Retraining:
    def __init__(
        self, task: Task, name: str, work: Path, seed: int = 0, unlabelled: Sequence[str] = ()
    ) -> None:
        self._task, self._work, self._seed = task, work, seed
        self._train, self._held_out = split(task.examples, seed)
        self._passes = int(np.clip(SEEN_IN_ALL // len(task.examples), FEWEST_PASSES, PASSES))
        self._manifest = _manifest(task, name)

        taken = {sentence_key(example.text) for example in task.examples}
        written = rehearsal_sentences(taken)
        written = [written[row] for row in np.random.default_rng(seed).permutation(len(written))]
        self._unrehearsed = written[:UNREHEARSED]
        self._origin = Origin(task, self._train)
        self._student = self._origin.student()
        rehearsed = [*written[UNREHEARSED:], *unlabelled[:MOST_REHEARSED]]
        self._curriculum = Curriculum(self._origin, self._train, rehearsed, seed)

    def run(self) -> tuple[Pack, Outcome]:
        task, start, held_out = self._task, self._task.start, self._held_out
        lesson = self._curriculum.labelled(self._train)
        self._tune("Training", [lesson], self._passes)

        scores = None
        if held_out:
            before, after = (measured(p, held_out, task.attributes) for p in (start, self._pack()))
            scores = before, after
            replay = replace(lesson, share=min(len(held_out) / len(self._train), 1))
            self._tune("Finishing on all labels", [self._curriculum.labelled(held_out), replay], 4)
        left = self._insist()

        pack, count = self._pack(), len(task.examples)
        outcome = Outcome(
            count,
            (count - len(missed(start, task.examples, task.attributes)), count - len(left)),
            scores,
            None if task.new_domain else share_kept(start, pack, self._unrehearsed),
            [n for n in task.added if held_out and all(n in mentioned(e) for e in held_out)],
        )
        if not task.new_domain:
            pack = with_tables(pack, start.tables, start.files.get(PREDICTOR))
        return pack, outcome

    def _insist(self) -> list[Example]:
        """Go over the labels that the packed models still miss, and tell which remain."""
        task, curriculum = self._task, self._curriculum
        left = missed(self._pack(), task.examples, task.attributes)
        if task.new_domain or len(task.examples) > INSISTED_ON:
            return left
        for number in range(1, INSISTING_ROUNDS + 1):
            if left:
                lessons = [curriculum.labelled(left, 2), curriculum.labelled(task.examples, 0.3)]
                self._tune(f"Going over {len(left)} missed, round {number}", lessons, 4, 0.4)
                left = missed(self._pack(), task.examples, task.attributes)
        return left

    def _tune(self, title: str, lessons: list[Lesson], passes: int, support: float = 1) -> None:
        supporting = [replace(one, share=one.share * support) for one in self._curriculum.support]
        tune(
            self._student,
            self._origin,
            [*lessons, *supporting],
            passes,
            title=title,
            checkpoint=self._work / f"{sentence_key(title)}.pt",
            seed=self._seed,
        )

    def _pack(self) -> Pack:
        files = self._task.start.files
        with torch.no_grad():
            return pack_of(self._student, self._manifest, files[TOKENIZER], files[PUNKT])


def split(examples: Sequence[Example], seed: int) -> tuple[list[Example], list[Example]]:
    """To train on, and held out. Near copies stay together, and each attribute is trained on."""
    keys = [sentence_key(example.text) for example in examples]
    distinct = list(dict.fromkeys(keys))
    count = min(int(HELD_OUT_SHARE * len(distinct)), HELD_OUT[1])
    drawn = np.random.default_rng(seed).permutation(len(distinct))[:count]
    held = {distinct[row] for row in drawn} if count >= HELD_OUT[0] else set()
    pairs = list(zip(keys, examples, strict=True))
    trained = {name for key, e in pairs if key not in held for name in mentioned(e)}
    held -= {key for key, e in pairs if not trained.issuperset(mentioned(e))}
    return [e for key, e in pairs if key not in held], [e for key, e in pairs if key in held]


def _manifest(task: Task, name: str) -> Manifest:
    old = task.start.manifest
    own = f"{', '.join(task.sources)}: {len(task.examples):,} sentences given to absa-train fit"
    thresholds = {attribute: old.thresholds.get(attribute, 0.5) for attribute in task.attributes}
    if task.new_domain:
        named = any(OVERALL in mentioned(example) for example in task.examples)
        thresholds = dict.fromkeys(task.attributes, 0.4) | {OVERALL: 0.4 if named else NEVER}
    return replace(
        old,
        name=name,
        attributes=task.attributes,
        thresholds=thresholds,
        cues={} if task.new_domain else old.cues,
        sources=(own, *old.sources),
    )
