"""One student, taught one set of labels."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from absa_tui.pack import PUNKT, TOKENIZER, Manifest, Pack
from absa_tui.scoring.scorer import Scorer
from trainer.datasets.example import Example, sentence_key
from trainer.distillation.soft_labels import soft_targets
from trainer.fitting.lessons import Lesson
from trainer.networks.student import student_inputs
from trainer.networks.teacher import Teacher
from trainer.packing.onnx_models import pack_of
from trainer.retraining.curriculum import Curriculum
from trainer.retraining.distilling import pairs, to_teach, with_teacher
from trainer.retraining.origin import Origin
from trainer.retraining.outcome import missed
from trainer.retraining.planting import plant
from trainer.retraining.task import Task
from trainer.retraining.tuning import Drill, tune

SEEN_IN_ALL = 12_000  # labelled sentences; a large file takes fewer passes
PASSES = (2, 8)
TAUGHT_PASSES = 2
INSISTING_ROUNDS = 6
NEW_DOMAIN_PACE, ADDING_PACE = 3.0, 0.25


def _pace(task: Task) -> float:
    """A new scheme has much to learn and nothing to keep; to add an attribute, little need move."""
    if task.new_domain and task.added:
        return NEW_DOMAIN_PACE
    return ADDING_PACE if task.only_adds else 1


class Course:
    """It sees `examples` and `rehearsed` alone, so any other sentence can test it."""

    def __init__(
        self,
        origin: Origin,
        manifest: Manifest,
        examples: Sequence[Example],
        rehearsed: Sequence[str],
        work: Path,
        seed: int,
    ) -> None:
        self._origin, self._manifest, self._work, self._seed = origin, manifest, work, seed
        self._pace = _pace(origin.task)
        self._student = origin.student()
        self._curriculum = Curriculum(origin, examples, rehearsed, seed)
        self._passes = int(np.clip(SEEN_IN_ALL // len(examples), *PASSES))
        self._labelled = self._curriculum.labelled(examples, self._passes)

    def pack(self) -> Pack:
        files = self._origin.task.start.files
        return pack_of(self._student, self._manifest, files[TOKENIZER], files[PUNKT])

    def learn(self) -> None:
        lessons = [self._labelled, *self._curriculum.support]
        for name, cues in self._curriculum.cues.items():
            column = self._manifest.attributes.index(name)
            if cues.words:
                plant(self._student, self._origin.vocabulary, column, cues.marks, lessons)
        self._tune(f"Training on {len(self._labelled.texts):,}", [self._labelled])

    def distil(self, unlabelled: Sequence[str], teacher: Teacher | None) -> None:
        """Learn from unlabelled sentences. Without a teacher, the student labels them alone."""
        seed, curriculum = self._seed, self._curriculum
        texts = to_teach(Scorer(self.pack()), unlabelled, seed)
        inputs = student_inputs(self._origin.vocabulary, texts)
        columns = range(len(self._manifest.attributes))
        taught = Lesson(texts, soft_targets(self._student, inputs, inputs.lengths, columns))
        if teacher:
            lessons = [self._labelled, *curriculum.support]
            taught = with_teacher(teacher, lessons, taught, self._work, seed)
        made = [(texts, taught.targets), pairs(taught, seed)]
        drills = [curriculum.drill(*some, TAUGHT_PASSES) for some in made if some[0]]
        self._tune("Learning from the unlabelled text", [self._labelled, *drills])
        curriculum.support += [drill.times(1 / TAUGHT_PASSES) for drill in drills]

    def add(self, examples: Sequence[Example]) -> None:
        """Go on with further labels, among as many of the earlier ones."""
        replay = self._labelled.times(len(examples) / len(self._labelled.texts))
        fresh = self._curriculum.labelled(examples, self._passes)
        self._tune(f"Finishing on the other {len(examples):,}", [fresh, replay], 0.4)

    def insist(self, examples: Sequence[Example]) -> None:
        """Go over the labels that the packed models still miss."""
        for number in range(1, INSISTING_ROUNDS + 1) if examples else ():
            if not (left := missed(self.pack(), examples, self._manifest.attributes)):
                return
            hard = self._curriculum.labelled(left, self._passes * number)
            lessons = [hard, self._labelled.times(1 / self._passes)]
            self._tune(f"Going over {len(left)} missed, round {number}", lessons, 0.25)

    def _tune(self, title: str, lessons: Sequence[Drill], support: float = 1) -> None:
        tune(
            self._student,
            self._origin.vocabulary,
            [*lessons, *(drill.times(support) for drill in self._curriculum.support)],
            title=title,
            checkpoint=self._work / f"{sentence_key(title)}.pt",
            seed=self._seed,
            pace=self._pace,
        )
