"""Train a pack on some of a dataset's labels: probe for the new outputs, then fine-tune."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from absa_tui.pack import OVERALL, TOKENIZER, Manifest, Pack
from absa_tui.scoring.vocabulary import Vocabulary
from trainer.datasets.example import Example, Passage
from trainer.datasets.labels import mentioned
from trainer.fitting.objectives import Schedule, fit
from trainer.networks.sentence_encoder import SentenceEncoder
from trainer.networks.student import Student
from trainer.packing.onnx_models import load_student, pack_of
from trainer.retraining.comparing import missed
from trainer.retraining.dataset import Dataset
from trainer.retraining.new_outputs import BaseModel
from trainer.retraining.objective import FineTuning
from trainer.retraining.scheme import labelled_outputs
from trainer.retraining.texts import phrases_of

SCHEDULE = Schedule(passes=4, learning_rate=5e-4, batch_words=512)
REHEARSED = 1500  # unlabelled passages, each seen once in a fine-tuning
DRIFT_WEIGHT = 1.0  # of a word vector's mean squared move; the pack's predictor reads the vectors
FEW = 500  # labels: so few are corrections, and those still missed are gone over again
MOST_ROUNDS, MOST_REPEATS = 6, 8
THRESHOLD, NEVER = 0.45, 1.01
WITHOUT_COUNTEREXAMPLES = 0.85  # labels that only show what has it make it seem far too common


class Training:
    """`unlabelled` passages are rehearsed, and teach the new outputs. `work` holds checkpoints."""

    def __init__(
        self,
        dataset: Dataset,
        unlabelled: Sequence[Passage],
        teacher: SentenceEncoder | None,
        work: Path,
        seed: int,
    ) -> None:
        base = dataset.base
        self._dataset, self._unlabelled, self._work, self._seed = dataset, unlabelled, work, seed
        self._vocabulary = Vocabulary(base.files[TOKENIZER], base.manifest.common_words)
        self._base = BaseModel(load_student(base), self._vocabulary, dataset, teacher)

    def trial(self, examples: Sequence[Example], name: str) -> Pack:
        return self._pack(self._trained(examples, name))

    def final(self) -> Pack:
        dataset, examples = self._dataset, self._dataset.examples
        student = self._trained(examples, "final")
        pack = self._pack(student)
        if dataset.new_outputs or len(examples) > FEW:
            return pack
        for number in range(MOST_ROUNDS):
            if not (wrong := missed(pack, examples, pack.attributes)):
                break
            shares = [MOST_REPEATS if example in wrong else 1 for example in examples]
            self._fine_tune(student, examples, shares, f"round-{number}")
            pack = self._pack(student)
        return pack

    def _trained(self, examples: Sequence[Example], name: str) -> Student:
        taught = [*self._unlabelled, *phrases_of(examples, self._seed)]
        student = self._base.extended(examples, taught)
        self._fine_tune(student, examples, [1] * len(examples), name)
        return student

    def _fine_tune(
        self, student: Student, examples: Sequence[Example], shares: Sequence[float], name: str
    ) -> None:
        dataset, rehearsed = self._dataset, self._unlabelled[:REHEARSED]
        objective = FineTuning(
            student,
            self._vocabulary,
            dataset.scheme,
            [*((example,) for example in examples), *rehearsed],
            [*shares, *[1 / SCHEDULE.passes] * len(rehearsed)],
            0 if dataset.new_domain else DRIFT_WEIGHT,
        )
        fit(student, [objective], replace(SCHEDULE, seed=self._seed), self._work / f"{name}.pt")

    def _pack(self, student: Student) -> Pack:
        return pack_of(student, _manifest(self._dataset), self._dataset.base.files)


def _manifest(dataset: Dataset) -> Manifest:
    old, scheme = dataset.base.manifest, dataset.scheme
    new = dataset.new_outputs
    thresholds = {
        "attributes": dict(old.thresholds),
        "topics": dict(old.topic_thresholds),
        "incidents": dict(old.incident_thresholds),
    }
    if dataset.new_domain:
        thresholds = {group: {} for group in thresholds}
    has_overall = any(OVERALL in mentioned(example) for example in dataset.examples)
    told = [labelled_outputs(example, scheme) for example in dataset.examples]
    for output in new:
        is_denied = any(one.get(output) is False for one in told)
        threshold = THRESHOLD if is_denied else WITHOUT_COUNTEREXAMPLES
        is_found = has_overall or output.name != OVERALL
        thresholds[output.group][output.name] = threshold if is_found else NEVER
    count = f"{len(dataset.examples):,} sentences given to absa-train fit"
    return replace(
        old,
        scheme=scheme,
        thresholds=thresholds["attributes"],
        topic_thresholds=thresholds["topics"],
        incident_thresholds=thresholds["incidents"],
        cues={} if dataset.new_domain else old.cues,
        sources=(f"{', '.join(dataset.sources)}: {count}", *old.sources),
    )
