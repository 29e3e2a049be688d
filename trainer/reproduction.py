"""Build the bundled reader from the recipe, stage by stage."""

import copy
import json
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np
import torch

from absa_tui.pack import Manifest, Pack
from absa_tui.scoring.outputs import AGAINST, IN_FAVOUR
from absa_tui.scoring.vocabulary import Vocabulary
from trainer.datasets.example import ANYTHING, Example, Passage
from trainer.datasets.recipe import Recipe
from trainer.distillation.picking import doubtful_passages, surprising_sentences
from trainer.distillation.teaching import Imitation, Vectors, own_vectors, taught_vectors
from trainer.fitting.objectives import Labels, Objective, Schedule, TrainingSet, fit, passages_in
from trainer.languages.materials import ForeignMaterials
from trainer.languages.stages import LanguageStages
from trainer.materials import Materials
from trainer.networks.heads import Heads
from trainer.networks.student import Student, student_inputs
from trainer.networks.teacher import Teacher
from trainer.packing.calibration import calibrated, with_weak_topics_marked
from trainer.packing.onnx_models import pack_of
from trainer.stages import Stages, digest


class Reproduction:
    """A stage runs when first needed, unless the work folder has it from the same inputs."""

    def __init__(self, recipe: Recipe, data: Path, work: Path) -> None:
        self._recipe, self._stages = recipe, Stages(work)
        self.materials = Materials(recipe, data, self._stages)
        teacher = digest(self.materials.teacher_labels_key, recipe["teacher"], recipe["width"])
        base = digest(self.materials.labels_key, self.materials.text_key, recipe["base"])
        picked = digest(base, recipe["teaching"])
        taught = digest(picked, teacher)
        student = digest(taught, recipe["student"])
        self.keys = {
            "teacher": teacher,
            "base": base,
            "picked": picked,
            "taught": taught,
            "student": student,
            "finishing": digest(student, recipe["finishing"]),
        }
        self.foreign = ForeignMaterials(recipe, data, self._stages, self.materials)
        self.languages = LanguageStages(
            recipe, self._stages, self.foreign, lambda: self.finished, self.keys["finishing"]
        )
        self.keys["joint"] = digest(self.languages.keys["student"], recipe["joint"])

    def pack(self, domain: str) -> Pack:
        """The domain's calibrated reader, without imputation tables."""
        sets = [one for one in self.materials.sets if one.domain == domain]
        sentences = [example for one in sets for example in one.validation]
        reviews = [r for one in sets for r in (*one.validation_reviews, *one.test_reviews)]
        pack = calibrated(self.uncalibrated(self.final, domain), sentences)
        return with_weak_topics_marked(pack, [review for review in reviews if review.has_topics])

    @cached_property
    def teacher(self) -> Teacher:
        settings = self._recipe["teacher"]
        teacher = Teacher(settings["name"], settings["layers"], self._new_heads())

        def train(checkpoint: Path) -> None:
            sets = self.materials.teacher_sets()
            labels = Labels(sets, teacher.inputs(passages_in(sets)))
            fit(teacher, [labels], self._schedule("teacher"), checkpoint)

        self._stages.trained("teacher", self.keys["teacher"], teacher, train)
        return teacher

    @cached_property
    def base(self) -> Student:
        embeddings = torch.from_numpy(self.materials.embeddings)
        heads = self._new_heads()
        student = Student(len(embeddings), self._recipe["width"], heads)
        student.embedding.weight.data.copy_(embeddings)

        def train(checkpoint: Path) -> None:
            fit(
                student,
                [self._labels("base", self.materials.vocabulary)],
                self._schedule("base"),
                checkpoint,
            )

        self._stages.trained("base", self.keys["base"], student, train)
        return student

    @cached_property
    def student(self) -> Student:
        return self._distilled(self.base, "student")

    @cached_property
    def finished(self) -> Student:
        return self._distilled(self.student, "finishing")

    @cached_property
    def joint(self) -> Student:
        """The mean of the multilingual student and of some runs in which every layer learns.

        One run alone soon learns its labels by heart, and reads other text no better than before.
        """
        start = self.languages.student
        runs = [start, *map(self._joint_run, range(1, self._recipe["joint"]["runs"] + 1))]
        weights, mean = [run.state_dict() for run in runs], copy.deepcopy(start)
        mean.load_state_dict(
            {name: torch.stack([one[name] for one in weights]).mean(0) for name in weights[0]}
        )
        return mean

    @cached_property
    def final(self) -> Student:
        key = digest(self.keys["joint"], self._recipe["languages"]["finishing"])
        return self.languages.with_words_learned(self.joint, "finishing", key)

    def _joint_run(self, number: int) -> Student:
        student = copy.deepcopy(self.languages.student).requires_grad_(True)
        schedule = replace(self._schedule("joint"), seed=self._recipe["seed"] + number)

        def train(checkpoint: Path) -> None:
            fit(student, self._joint_objectives, schedule, checkpoint)

        self._stages.trained(f"joint-{number}", self.keys["joint"], student, train)
        return student

    @cached_property
    def _joint_objectives(self) -> list[Objective]:
        settings = self._recipe["joint"]
        return [
            self._labels("joint", self.foreign.vocabulary),
            self._rehearsal(self.languages.student, **settings["rehearsal"]),
            *self.languages.objectives(**settings["languages"]),
        ]

    def _rehearsal(self, start: Student, pool: int, share: float) -> Imitation:
        """English passages as `start` reads them."""
        sets = [
            TrainingSet(self.materials.unlabelled(domain, pool), names, share)
            for domain, names in self.materials.output_names.items()
        ]
        inputs = student_inputs(self.foreign.vocabulary, passages_in(sets))
        return Imitation(sets, inputs, own_vectors(start, inputs), start.heads)

    def _distilled(self, start: Student, stage: str) -> Student:
        student, share = copy.deepcopy(start), self._recipe[stage].get("taught_share", 1)

        def train(checkpoint: Path) -> None:
            names = self.materials.output_names
            sets = [TrainingSet(self.picked(domain), names[domain], share) for domain in names]
            vectors = [self.taught(domain) for domain in names]
            inputs = student_inputs(self.materials.vocabulary, passages_in(sets))
            imitation = Imitation(sets, inputs, np.concatenate(vectors), self.teacher.heads)
            labels = self._labels(stage, self.materials.vocabulary)
            fit(student, [labels, imitation], self._schedule(stage), checkpoint)

        self._stages.trained(stage, self.keys[stage], student, train)
        return student

    def picked(self, domain: str) -> list[Passage]:
        """The unlabelled passages that the teacher reads."""

        def choose() -> bytes:
            chosen = self._surprising(domain) + self._doubtful(domain)
            return json.dumps([[(s.text, s.side) for s in passage] for passage in chosen]).encode()

        stored = json.loads(self._stages.kept(f"{domain}-picked.json", self.keys["picked"], choose))
        return [
            tuple(Example(text, {}, unlisted=ANYTHING, side=side) for text, side in passage)
            for passage in stored
        ]

    def _doubtful(self, domain: str) -> list[Passage]:
        settings, materials = self._recipe["teaching"]["doubtful"], self.materials
        scout, pool = (
            self._for_domain(self.base, domain),
            materials.unlabelled(domain, settings["pool"]),
        )
        seed = self._recipe["seed"]
        return doubtful_passages(scout, materials.vocabulary, pool, settings["words"], seed)

    def _surprising(self, domain: str) -> list[Passage]:
        settings, materials = self._recipe["teaching"]["surprising"], self.materials
        scout, found = self._for_domain(self.base, domain), []
        for stars, polarity in ((1, IN_FAVOUR), (5, AGAINST)):
            pool = materials.unlabelled(domain, settings["pool"], stars)
            count = settings["sentences"]
            found += surprising_sentences(scout, materials.vocabulary, pool, polarity, count)
        return found

    def taught(self, domain: str) -> Vectors:
        passages, key = self.picked(domain), self.keys["taught"]
        return taught_vectors(lambda: self.teacher, passages, self._stages, domain, key)

    def uncalibrated(self, student: Student, domain: str) -> Pack:
        recipe, materials, foreign = self._recipe, self.materials, self.foreign
        scheme = materials.schemes[domain]
        manifest = Manifest(
            domain,
            scheme,
            dict.fromkeys(scheme.attributes, 0.5),
            {topic.code: recipe["topic_threshold"] for topic in scheme.topics},
            {kind.code: recipe["incident_threshold"] for kind in scheme.incidents},
            span_thresholds=tuple(recipe["span_thresholds"]),
            common_words=foreign.widened.common_words,
            cues=foreign.cues(domain),
            sources=materials.credits() + foreign.credits(),
            version=2,
        )
        return pack_of(self._for_domain(student, domain), manifest, foreign.text_files)

    def _labels(self, stage: str, vocabulary: Vocabulary) -> Labels:
        sets = self.materials.student_sets(self._recipe[stage].get("repeats", {}))
        return Labels(sets, student_inputs(vocabulary, passages_in(sets)))

    def _new_heads(self) -> Heads:
        """For all domains. The seed is set, so that the rest of the network starts alike too."""
        torch.default_generator.manual_seed(self._recipe["seed"])
        names = next(iter(self.materials.output_names.values()))
        sizes = map(len, (names.attributes, names.topics, names.incidents))
        return Heads(self._recipe["width"], *sizes)

    def _for_domain(self, student: Student, domain: str) -> Student:
        names, own = self.materials.output_names[domain], copy.deepcopy(student)
        own.heads.select(
            [column for column, name in enumerate(names.attributes) if name],
            [column for column, code in enumerate(names.topics) if code],
        )
        return own

    def _schedule(self, stage: str) -> Schedule:
        return Schedule(**self._recipe[stage]["schedule"], seed=self._recipe["seed"])
