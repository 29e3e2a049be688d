"""What the recipe's networks learn from: labelled sets, unlabelled reviews and the vocabulary."""

import io
import json
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from absa_tui.pack import PUNKT
from absa_tui.reviews import Reviews
from absa_tui.scoring.segmenting import Segmenter
from absa_tui.scoring.vocabulary import Vocabulary
from trainer.datasets.example import Example, Passage, sentence_key
from trainer.datasets.language_rules import read_rules
from trainer.datasets.recipe import Recipe, files_of, scheme_of
from trainer.datasets.review_files import read_review_files
from trainer.datasets.sets import (
    LabelledSet,
    held_out_businesses,
    read_sets,
    reserved_keys,
    without,
)
from trainer.datasets.typed import typed_passages
from trainer.distillation.corpus import keyed_sentences, review_passages, sample_reviews
from trainer.fitting.objectives import TrainingSet
from trainer.fitting.targets import output_names
from trainer.packing.cues import learn_cues
from trainer.packing.text_files import learn_punkt, learn_vocabulary
from trainer.stages import Stages, digest

_TEXT_SETTINGS = ("seed", "width", "text_sample", "punkt_sample", "vocabulary")


class Materials:
    """Its keys change whenever the vocabulary or the labelled sets would."""

    def __init__(self, recipe: Recipe, data: Path, stages: Stages) -> None:
        self._recipe, self._data, self._stages = recipe, data, stages
        self.schemes = {domain: scheme_of(recipe, data, domain) for domain in recipe["domains"]}
        self.output_names = {
            domain: output_names(list(self.schemes.values()), scheme)
            for domain, scheme in self.schemes.items()
        }
        self._review_files = {
            domain: [data / name for name in settings["reviews"]]
            for domain, settings in recipe["domains"].items()
        }
        self._opened: dict[str, list[Reviews]] = {}
        self._english = english = read_rules()[0]
        splitting = english.markers, english.abbreviations, english.runs_on, english.cut_before
        settings = [recipe[name] for name in _TEXT_SETTINGS]
        self.text_key = digest(settings, splitting, self._review_files)
        self.labels_key = self._key_of(recipe["sets"])
        # Any other set may hold sentences out, which the teacher then does not see.
        for_teacher = [
            s for s in recipe["sets"] if "teacher_share" in s or s["format"] != "written"
        ]
        self.teacher_labels_key = self._key_of(for_teacher)

    def _key_of(self, sets: list[dict[str, Any]]) -> str:
        files = [files_of(one, self._data, part) for one in sets for part in ("train", "test")]
        outputs = [vars(names) for names in self.output_names.values()]
        return digest(self._recipe["seed"], sets, files, outputs)

    @cached_property
    def sets(self) -> list[LabelledSet]:
        return read_sets(self._recipe, self._data, self._keyed_sentences)

    def teacher_sets(self) -> list[TrainingSet]:
        return [
            TrainingSet(one.train, self.output_names[one.domain], one.teacher_share, one.weight)
            for one in self.sets
            if one.train and one.teacher_share
        ]

    def student_sets(self, repeats: Mapping[str, float]) -> list[TrainingSet]:
        """`repeats` multiply the shares of some sets, by name."""
        sets = [
            TrainingSet(
                one.train,
                self.output_names[one.domain],
                one.share * repeats.get(one.name, 1),
                one.weight,
            )
            for one in self.sets
        ]
        count, reserved = self._recipe["base"]["typed"], reserved_keys(self.sets)
        for domain, scheme in self.schemes.items():
            own = [passage for one in self.sets if one.domain == domain for passage in one.train]
            attributes = {topic.code: topic.attribute for topic in scheme.topics}
            typed = typed_passages(own, attributes, count, self._recipe["seed"])
            sets.append(TrainingSet(without(typed, reserved), self.output_names[domain]))
        return [one for one in sets if one.passages]

    def unlabelled(self, domain: str, count: int, stars: int | None = None) -> list[Passage]:
        """From `count` reviews; none has topics labelled, or is of a held-out business."""
        left_out, collections = held_out_businesses(self.sets), self._reviews(domain)
        # Each file's share grows with the root of its size, so that small sources count.
        shares = np.sqrt([len(reviews) for reviews in collections])
        labelled = {
            _passage_key(passage)
            for one in self.sets
            for passage in one.train
            if passage[0].topics is not None
        }
        by_key: dict[str, Passage] = {}
        for reviews, share in zip(collections, shares / shares.sum(), strict=True):
            rows = sample_reviews(
                reviews, round(count * share), left_out, stars, self._recipe["seed"]
            )
            passages = list(review_passages(reviews, rows, self._segmenter))
            by_key |= {_passage_key(p): p for p in without(passages, reserved_keys(self.sets))}
        return [passage for key, passage in by_key.items() if key not in labelled]

    def cues(self, domain: str) -> Any:
        def learn() -> bytes:
            return json.dumps(learn_cues(self._reviews(domain))).encode()

        return json.loads(self._stages.kept(f"{domain}-cues.json", self.text_key, learn))

    def credits(self) -> tuple[str, ...]:
        recipe = self._recipe
        return (
            *(f"{s['name']} ({s['domain']}): {s['credit']}" for s in recipe["sets"]),
            f"Teacher: {recipe['teacher']['name']}, {recipe['teacher']['credit']}",
            f"Word pieces: {recipe['vocabulary']['name']}, {recipe['vocabulary']['credit']}",
            *(f"Reviews ({name}): {one['credit']}" for name, one in recipe["domains"].items()),
        )

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.tokenizer, self.common_words)

    @property
    def tokenizer(self) -> bytes:
        return bytes(self._learned_words["tokenizer"].item())

    @property
    def common_words(self) -> int:
        return int(self._learned_words["common"])

    @property
    def embeddings(self) -> NDArray[np.float32]:
        return np.asarray(self._learned_words["embeddings"])

    @cached_property
    def punkt(self) -> bytes:
        def learn() -> bytes:
            return learn_punkt(self._sample(self._recipe["punkt_sample"]), self._english)

        return self._stages.kept(PUNKT, self.text_key, learn)

    @property
    def text_sample(self) -> list[str]:
        return self._sample(self._recipe["text_sample"])

    @cached_property
    def _learned_words(self) -> Any:
        def learn() -> bytes:
            recipe = self._recipe
            torch.default_generator.manual_seed(recipe["seed"])
            tokenizer, embeddings, common = learn_vocabulary(
                recipe["vocabulary"]["name"], self.text_sample, recipe["width"]
            )
            stored = io.BytesIO()
            np.savez(stored, tokenizer=np.array(tokenizer), embeddings=embeddings, common=common)
            return stored.getvalue()

        return np.load(io.BytesIO(self._stages.kept("vocabulary.npz", self.text_key, learn)))

    @cached_property
    def _segmenter(self) -> Segmenter:
        return Segmenter(self.vocabulary, self.punkt, [self._english])

    def _reviews(self, domain: str) -> list[Reviews]:
        if domain not in self._opened:
            self._opened[domain] = list(map(read_review_files, self._review_files[domain]))
        return self._opened[domain]

    def _sample(self, size: int) -> list[str]:
        """So many plainly English reviews from each file."""
        texts = []
        for reviews in (one for domain in self.schemes for one in self._reviews(domain)):
            rows = np.intersect1d(reviews.search([" the "]), reviews.search([" and "]))
            texts += reviews.texts(rows[np.argsort(reviews.keys[rows])[:size]])
        return texts

    def _keyed_sentences(self, domain: str, path: Path) -> list[Example]:
        def passages() -> Iterator[Passage]:
            for reviews in self._reviews(domain):
                yield from review_passages(reviews, np.arange(len(reviews)), self._segmenter)

        return keyed_sentences(path, passages(), self._stages, self.text_key)


def _passage_key(passage: Passage) -> str:
    return sentence_key("".join(sentence.text for sentence in passage))
