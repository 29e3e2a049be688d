"""Train a pack on some of a dataset's labels: probe for the new outputs, then fine-tune."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from absa_tui.pack import OVERALL, PUNKT, TOKENIZER, Manifest, Pack
from absa_tui.scoring.scorer import Scorer
from absa_tui.scoring.vocabulary import Vocabulary
from trainer.datasets.example import Example, Passage
from trainer.datasets.labels import mentioned
from trainer.fitting.objectives import Schedule, fit
from trainer.networks.student import Student
from trainer.packing.onnx_models import load_student, pack_of
from trainer.retraining.dataset import Dataset
from trainer.retraining.new_outputs import BaseModel
from trainer.retraining.objective import FineTuning

SCHEDULE = Schedule(passes=4, learning_rate=5e-4, batch_words=512)
REHEARSED = 1500  # passages in each fine-tuning
DRIFT_WEIGHT = 1.0  # of a word vector's mean squared move; the pack's predictor reads the vectors
THRESHOLD, NEVER = 0.4, 1.01


class Training:
    """`ordinary` passages are rehearsed, and are the counter-examples of anything added."""

    def __init__(self, dataset: Dataset, ordinary: Sequence[Passage], seed: int) -> None:
        base = dataset.base
        self._dataset, self._ordinary = dataset, ordinary[:REHEARSED]
        self._schedule = replace(SCHEDULE, seed=seed)
        self._vocabulary = Vocabulary(base.files[TOKENIZER], base.manifest.common_words)
        self._base = BaseModel(load_student(base), self._vocabulary, dataset)

    def pack(self, student: Student) -> Pack:
        files = self._dataset.base.files
        return pack_of(student, _manifest(self._dataset), files[TOKENIZER], files[PUNKT])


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
    for group, name in new:
        thresholds[group][name] = THRESHOLD if has_overall or name != OVERALL else NEVER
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
