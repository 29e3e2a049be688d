"""Build the bundled sentence models from the recipe. Each stage is kept in a work folder."""

import copy
import io
import json
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import torch

from absa_tui.base.storage import replacing
from absa_tui.pack import PUNKT, Manifest, Pack, Scheme
from absa_tui.reviews import Reviews, read_reviews
from absa_tui.scoring.scorer import Scorer
from trainer.datasets.example import sentence_key
from trainer.datasets.recipe import LabelledSet, output_names, read_sets, reserved_keys
from trainer.distillation.corpus import distinct, english_sentences
from trainer.distillation.counter_examples import joined
from trainer.distillation.teaching import choose, label
from trainer.fitting.lessons import Lesson, Schedule, fit_student, fit_teacher, labelled_lesson
from trainer.fitting.thresholds import calibrated
from trainer.networks.student import WIDTH, Student
from trainer.networks.teacher import Teacher
from trainer.packing.cues import learn_cues
from trainer.packing.onnx_models import pack_of
from trainer.packing.text_files import learn_punkt, learn_vocabulary
from trainer.progress import console


class Reproduction:
    """A stage runs when first needed. One that the work folder holds is not run again."""

    def __init__(self, recipe: dict[str, Any], data: Path, work: Path) -> None:
        self.recipe, self.data, self.work = recipe, data, work
        self.domains: dict[str, Any] = recipe["domains"]
        self._outputs = sum(len(domain["attributes"]) for domain in self.domains.values())
        work.mkdir(parents=True, exist_ok=True)

    def pack(self, domain: str) -> Pack:
        """The domain's calibrated sentence models, without imputation tables."""
        own = self._columns(domain)
        order = own + [column for column in range(self._outputs) if column not in own]
        student = copy.deepcopy(self.base)
        student.heads.select(order)

        def distil(checkpoint: Path) -> None:
            lessons, schedule = self._lessons(domain, order), self._schedule("distillation")
            fit_student(student, self._tokenizer, lessons, schedule, checkpoint)

        self._trained(domain, student, distil)
        student.heads.select(range(len(own)))
        validation = [e for s in self.sets if s.domain == domain for e in s.validation]
        return calibrated(self._pack_of(student, domain), validation)

    @cached_property
    def sets(self) -> list[LabelledSet]:
        return read_sets(self.recipe, self.data, self.corpus)

    def corpus(self, domain: str) -> list[str]:
        def split() -> list[str]:
            reviews = self._reviews(domain)
            rows = np.arange(len(reviews))
            return distinct(english_sentences(reviews, rows, self._tokenizer, self._punkt))

        return self._kept_lines(f"{domain}-corpus.txt", split)

    @cached_property
    def teacher(self) -> Teacher:
        teacher, schedule = self._pretrained(), self._schedule("teacher")
        self._trained("teacher", teacher, lambda c: fit_teacher(teacher, self._all(), schedule, c))
        return teacher

    @cached_property
    def base(self) -> Student:
        embeddings = torch.from_numpy(self._vocabulary["embeddings"])
        torch.default_generator.manual_seed(self.recipe["seed"])
        student, schedule = Student(len(embeddings), self._outputs, WIDTH), self._schedule("base")
        student.embedding.weight.data.copy_(embeddings)
        self._trained(
            "base",
            student,
            lambda c: fit_student(student, self._tokenizer, self._all(), schedule, c),
        )
        return student

    def to_teach(self, domain: str) -> list[str]:
        settings, seed = self.recipe["distillation"], self.recipe["seed"]

        def pick() -> list[str]:
            reserved = reserved_keys(self.sets)
            taken = reserved | {sentence_key(e.text) for s in self.sets for e in s.train}
            corpus = self.corpus(domain)
            sample = np.random.default_rng(seed).permutation(len(corpus))[: settings["pool"]]
            pool = distinct((corpus[row] for row in sample.tolist()), taken)
            scout = Scorer(self._pack_of(self._for_domain(self.base, domain), domain))
            chosen = choose(scout, pool, settings["taught"], settings["edited"], seed)
            return distinct(iter(chosen), reserved)

        return self._kept_lines(f"{domain}-to-teach.txt", pick)

    def _lessons(self, domain: str, order: list[int]) -> list[Lesson]:
        """The other domains' labels teach sentiment too, through outputs that are dropped later."""
        settings, lessons = self.recipe["distillation"], []
        for one in filter(lambda one: one.train, self.sets):
            share = one.share * settings["own_labels" if one.domain == domain else "other_labels"]
            names = output_names(self.recipe, one.domain)
            lessons.append(labelled_lesson(one.train, [names[c] for c in order], share, one.weight))
        texts, checkpoints = self.to_teach(domain), self.work / f"{domain}-taught"
        taught = label(self.teacher, texts, self._columns(domain), checkpoints)
        passes = settings["passes"]  # each gets fresh pairs
        pairs, paired = joined(texts, taught, settings["joined"] * passes, self.recipe["seed"])
        return [
            *lessons,
            Lesson(texts, taught.widened(len(order))),
            Lesson(pairs, paired.widened(len(order)), 1 / passes),
        ]

    def _all(self) -> list[Lesson]:
        return [
            labelled_lesson(s.train, output_names(self.recipe, s.domain), s.share, s.weight)
            for s in self.sets
            if s.train
        ]

    def _schedule(self, stage: str) -> Schedule:
        settings = (self.recipe[stage][name] for name in ("passes", "learning_rate", "batch"))
        return Schedule(*settings, seed=self.recipe["seed"])  # type: ignore[misc]

    def _columns(self, domain: str) -> list[int]:
        return [index for index, name in enumerate(output_names(self.recipe, domain)) if name]

    def _for_domain(self, student: Student, domain: str) -> Student:
        own = copy.deepcopy(student)
        own.heads.select(self._columns(domain))
        return own

    def _pack_of(self, student: Student, domain: str) -> Pack:
        attributes = tuple(self.domains[domain]["attributes"])
        sources = [f"{s.name} ({s.domain}): {s.credit}" for s in self.sets]
        sources += [
            f"Teacher: {self.recipe['teacher']['name']}, {self.recipe['teacher']['credit']}"
        ]
        sources += [f"Reviews ({name}): {one['credit']}" for name, one in self.domains.items()]
        cues = self._kept(
            f"{domain}-cues.json", lambda: json.dumps(learn_cues([self._reviews(domain)])).encode()
        )
        manifest = Manifest(
            domain,
            Scheme.of_attributes(attributes),
            dict.fromkeys(attributes, 0.5),
            span_thresholds=tuple(self.recipe["span_thresholds"]),
            cues=json.loads(cues),
            sources=tuple(sources),
        )
        return pack_of(student, manifest, self._tokenizer, self._punkt)

    def _pretrained(self) -> Teacher:
        torch.default_generator.manual_seed(self.recipe["seed"])
        return Teacher(self.recipe["teacher"]["name"], self._outputs)

    def _reviews(self, domain: str) -> Reviews:
        return read_reviews([self.data / name for name in self.domains[domain]["reviews"]])

    @cached_property
    def _samples(self) -> dict[str, list[str]]:
        """Some plainly English reviews of each domain."""
        samples = {}
        for domain in self.domains:
            reviews = self._reviews(domain)
            rows = np.intersect1d(reviews.search([" the "]), reviews.search([" and "]))
            rows = rows[np.argsort(reviews.keys[rows])[: self.recipe["text_sample"]]]
            samples[domain] = reviews.texts(rows)
        return samples

    @cached_property
    def _vocabulary(self) -> Any:
        def learn() -> bytes:
            texts = [text for sample in self._samples.values() for text in sample]
            tokenizer, embeddings = learn_vocabulary(self._pretrained(), texts, WIDTH)
            np.savez(stored := io.BytesIO(), tokenizer=np.array(tokenizer), embeddings=embeddings)
            return stored.getvalue()

        return np.load(io.BytesIO(self._kept("vocabulary.npz", learn)))

    @cached_property
    def _tokenizer(self) -> bytes:
        return bytes(self._vocabulary["tokenizer"].item())

    @cached_property
    def _punkt(self) -> bytes:
        size = self.recipe["punkt_sample"]
        return self._kept(
            PUNKT, lambda: learn_punkt([t for some in self._samples.values() for t in some[:size]])
        )

    def _kept(self, name: str, make: Callable[[], bytes]) -> bytes:
        path = self.work / name
        if not path.exists():
            console.print(f"Making {name}")
            content = make()
            with replacing(path) as partial:
                partial.write_bytes(content)
        return path.read_bytes()

    def _kept_lines(self, name: str, make: Callable[[], list[str]]) -> list[str]:
        return self._kept(name, lambda: "\n".join(make()).encode()).decode().split("\n")

    def _trained(self, name: str, network: torch.nn.Module, fit: Callable[[Path], None]) -> None:
        checkpoint = self.work / f"{name}-checkpoint.pt"

        def weights() -> bytes:
            fit(checkpoint)
            torch.save(network.state_dict(), stored := io.BytesIO())
            return stored.getvalue()

        network.load_state_dict(torch.load(io.BytesIO(self._kept(f"{name}.pt", weights))))
        network.eval()
        checkpoint.unlink(missing_ok=True)
