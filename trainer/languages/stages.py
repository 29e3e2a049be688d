"""The stages that follow the English student: a multilingual teacher, and the new words."""

import copy
import io
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path

import numpy as np
import torch
from torch import nn

from absa_tui.scoring.vocabulary import PADDING
from trainer.datasets.recipe import Recipe
from trainer.distillation.teaching import Imitation, taught_vectors
from trainer.fitting.objectives import Labels, Objective, Schedule, TrainingSet, fit, passages_in
from trainer.languages.materials import ForeignMaterials
from trainer.languages.vocabulary import foreign_words, widened_embeddings
from trainer.networks.sentence_encoder import SentenceEncoder
from trainer.networks.student import Student, student_inputs
from trainer.networks.teacher import Teacher
from trainer.stages import Stages, digest


class LanguageStages:
    """`english` gives the student that reads English alone, and `english_key` is its digest."""

    def __init__(
        self,
        recipe: Recipe,
        stages: Stages,
        materials: ForeignMaterials,
        english: Callable[[], Student],
        english_key: str,
    ) -> None:
        self._stages, self._materials, self._english = stages, materials, english
        self._settings = settings = recipe["languages"]
        self._seed, self._names = recipe["seed"], materials.english.output_names
        teacher = digest(english_key, materials.key, settings["sets"], settings["teacher"])
        taught = digest(teacher, settings["teaching"])
        self.keys = {
            "teacher": teacher,
            "translated": digest(english_key, materials.key, settings["teacher"]["name"]),
            "taught": taught,
            "student": digest(taught, settings["student"]),
        }

    @cached_property
    def teacher(self) -> Teacher:
        """It starts from the English student's heads, which know the topics already."""
        settings, heads = self._settings["teacher"], copy.deepcopy(self._english().heads)
        teacher = Teacher(settings["name"], settings["layers"], heads.requires_grad_(True))

        def train(checkpoint: Path) -> None:
            sets = [
                TrainingSet(one.train, self._names[one.domain], share, one.weight)
                for one in (*self._materials.english.sets, *self._materials.sets)
                if (share := settings["shares"].get(one.name)) and one.train
            ]
            labels = Labels(sets, teacher.inputs(passages_in(sets)))
            fit(teacher, [labels], self._schedule("teacher"), checkpoint)

        self._stages.trained("multilingual-teacher", self.keys["teacher"], teacher, train)
        return teacher

    @cached_property
    def translated(self) -> Student:
        """The English student, reading each new word as the English ones nearest to it."""
        student, materials = copy.deepcopy(self._english()), self._materials

        def translate() -> bytes:
            encoder = SentenceEncoder(self._settings["teacher"]["name"])
            english = student.embedding.weight.detach(), materials.english.vocabulary
            torch.save(
                widened_embeddings(*english, materials.widened, encoder), stored := io.BytesIO()
            )
            return stored.getvalue()

        stored = self._stages.kept("translated.pt", self.keys["translated"], translate)
        student.embedding = nn.EmbeddingBag.from_pretrained(
            torch.load(io.BytesIO(stored)), False, mode="sum", sparse=True, padding_idx=PADDING
        )
        return student

    @cached_property
    def student(self) -> Student:
        return self.with_words_learned(self.translated, "student", self.keys["student"])

    def with_words_learned(self, start: Student, stage: str, key: str) -> Student:
        """Only the embeddings of the other languages' words learn, so English is read as before."""
        student, materials = copy.deepcopy(start), self._materials

        def train(checkpoint: Path) -> None:
            foreign = foreign_words(materials.widened.languages)
            is_free = torch.from_numpy(materials.vocabulary.lookup(" ".join(foreign)))
            student.requires_grad_(False)
            weights = student.embedding.weight.requires_grad_(True)
            weights.register_hook(partial(_only_rows, is_free))  # type: ignore[no-untyped-call]
            objectives = self.objectives(**self._settings[stage]["shares"])
            fit(student, objectives, self._schedule(stage), checkpoint)

        self._stages.trained(f"multilingual-{stage}", key, student, train)
        return student

    def objectives(self, labels: float, taught: float) -> list[Objective]:
        """The other languages' labels, and their teacher's reading, each seen so often a pass."""
        return [self._labels(labels), self._imitation(taught)]

    def _labels(self, repeats: float) -> Labels:
        sets = [
            TrainingSet(one.train, self._names[one.domain], one.share * repeats, one.weight)
            for one in self._materials.sets
            if one.share and one.train
        ]
        return Labels(sets, student_inputs(self._materials.vocabulary, passages_in(sets)))

    def _imitation(self, taught_share: float) -> Imitation:
        """A part with little text is seen more often."""
        settings, sets, vectors = self._settings["teaching"], [], []
        for language, domain in self._materials.parts:
            passages = self._materials.unlabelled(language, domain, settings["words"])
            name, key = f"{language}-{domain}", self.keys["taught"]
            vectors.append(taught_vectors(lambda: self.teacher, passages, self._stages, name, key))
            share = min((settings["words"] / len(vectors[-1])) ** 0.5, settings["most_share"])
            sets.append(TrainingSet(passages, self._names[domain], share * taught_share))
        inputs = student_inputs(self._materials.vocabulary, passages_in(sets))
        return Imitation(sets, inputs, np.concatenate(vectors), self.teacher.heads)

    def _schedule(self, stage: str) -> Schedule:
        return Schedule(**self._settings[stage]["schedule"], seed=self._seed)


def _only_rows(is_kept: torch.Tensor, gradient: torch.Tensor) -> torch.Tensor:
    gradient = gradient.coalesce()
    gradient.values()[~is_kept[gradient.indices()[0]]] = 0
    return gradient
