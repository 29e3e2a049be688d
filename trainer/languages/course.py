"""The stages that follow the English student: another teacher, its reading, and the last pass."""

import copy
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from trainer.datasets.recipe import Recipe, files_of
from trainer.datasets.sets import LabelledSet, read_sets
from trainer.fitting.objectives import Labels, Schedule, TrainingSet, fit, passages_in
from trainer.materials import Materials
from trainer.networks.student import Student
from trainer.networks.teacher import Teacher
from trainer.stages import Stages, digest


class LanguageCourse:
    def __init__(self, recipe: Recipe, data: Path, stages: Stages, materials: Materials, english: Callable[[], Student]) -> None:
        self._recipe, self._data, self._stages, self._materials = recipe, data, stages, materials
        self._settings, self._english = recipe["languages"], english

    @cached_property
    def sets(self) -> list[LabelledSet]:
        return read_sets(self._recipe | {"sets": self._settings["sets"]}, self._data)

    @cached_property
    def teacher(self) -> Teacher:
        settings, names = self._settings["teacher"], self._materials.output_names
        teacher = Teacher(settings["name"], settings["layers"], copy.deepcopy(self._english().heads))

        def train(checkpoint: Path) -> None:
            shares = settings["english_sets"]
            chosen = [(one, shares.get(one.name, 0)) for one in read_sets(self._recipe, self._data)]
            chosen += [(one, one.teacher_share) for one in self.sets]
            sets = [TrainingSet(one.train, names[one.domain], share, one.weight) for one, share in chosen if share]
            labels = Labels(sets, teacher.inputs(passages_in(sets)))
            print("tokens a pass", labels.inputs.lengths @ labels.shares, flush=True)
            fit(teacher, [labels], Schedule(**settings["schedule"], seed=self._recipe["seed"]), checkpoint)

        self._stages.trained("languages-teacher", "first", teacher, train)
        return teacher
