"""What the other languages are learned from: labelled sets, unlabelled text and the vocabulary."""

import json
from collections import defaultdict
from dataclasses import asdict
from functools import cached_property
from pathlib import Path

import numpy as np

from absa_tui.base.arrays import Indices
from absa_tui.pack import ENGLISH, LANGUAGES, PUNKT, TOKENIZER
from absa_tui.pack.languages import language_of, languages_to_json
from absa_tui.pack.manifest import Cues
from absa_tui.reviews import Reviews
from absa_tui.scoring.segmenting import Segmenter
from absa_tui.scoring.vocabulary import Vocabulary
from trainer.datasets.example import ANYTHING, Example, Passage, sentence_key
from trainer.datasets.language_parts import Part, rows_by_part
from trainer.datasets.language_rules import RULES, read_rules
from trainer.datasets.recipe import Recipe, files_of, in_other_languages
from trainer.datasets.review_files import read_review_files
from trainer.datasets.sets import LabelledSet, read_sets, reserved_keys, without
from trainer.distillation.corpus import keyed_sentences, review_passages, sample_reviews
from trainer.languages.vocabulary import Widened, widen
from trainer.materials import Materials
from trainer.packing.cues import cues_of, of_each_business
from trainer.packing.text_files import with_abbreviations
from trainer.stages import Stages, digest

_PASSAGES_A_REVIEW = 3


class ForeignMaterials:
    def __init__(self, recipe: Recipe, data: Path, stages: Stages, english: Materials) -> None:
        self._recipe, self._data, self._stages = in_other_languages(recipe), data, stages
        self._settings, self.english = recipe["languages"], english
        self._entries = self._recipe["sets"]
        files = [files_of(one, data, part) for one in self._entries for part in ("train", "test")]
        self.key = digest(english.text_key, data / self._settings["reviews"], files, RULES)

    @cached_property
    def sets(self) -> list[LabelledSet]:
        return read_sets(self._recipe, self._data, self._keyed_sentences)

    @cached_property
    def _sets_with_text(self) -> list[LabelledSet]:
        """The keyed ones are empty: to find their sentences takes the vocabulary."""
        return read_sets(self._recipe, self._data)

    def _keyed_sentences(self, domain: str, path: Path) -> list[Example]:
        words = self._settings["teaching"]["words"]
        languages = [language for language, own in self.parts if own == domain]
        passages = (p for language in languages for p in self.unlabelled(language, domain, words))
        return keyed_sentences(path, passages, self._stages, digest(self.key, words))

    @cached_property
    def widened(self) -> Widened:
        def learn() -> bytes:
            texts = defaultdict(list, {ENGLISH: self.english.text_sample})
            for (language, _), rows in self._rows.items():
                texts[language] += self._reviews.texts(rows)
            for (language, _), passages in self._passages.items():
                texts[language] += map(_text, passages)
            english = self.english
            found = widen(english.vocabulary, english.common_words, read_rules(), texts)
            return json.dumps(asdict(found), default=bytes.decode).encode()

        stored = json.loads(self._stages.kept("widened.json", self.key, learn))
        stored["languages"] = tuple(map(language_of, stored["languages"]))
        return Widened(**stored | {"tokenizer": stored["tokenizer"].encode()})

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.widened.tokenizer, self.widened.common_words)

    @cached_property
    def text_files(self) -> dict[str, bytes]:
        """A pack's files that are no network."""
        return {
            TOKENIZER: self.widened.tokenizer,
            PUNKT: with_abbreviations(self.english.punkt, self.widened.languages),
            LANGUAGES: languages_to_json(self.widened.languages),
        }

    def cues(self, domain: str) -> dict[str, Cues]:
        """By language. Short passages are joined, to count as much as reviews do."""
        cues = {ENGLISH: self.english.cues(domain)}
        for language, _ in (part for part in self.parts if part[1] == domain):
            rows = of_each_business(self._reviews, self._rows[language, domain])
            short = list(map(_text, self._passages[language, domain]))
            starts = range(0, len(short), _PASSAGES_A_REVIEW)
            joined = [" ".join(short[start : start + _PASSAGES_A_REVIEW]) for start in starts]
            cues[language] = cues_of([*self._reviews.texts(rows), *joined])
        return cues

    def credits(self) -> tuple[str, ...]:
        settings = self._settings
        return (
            *dict.fromkeys(f"{one['name']}: {one['credit']}" for one in settings["sets"]),
            f"Multilingual teacher: {settings['teacher']['name']}, {settings['teacher']['credit']}",
            f"Reviews (other languages): {settings['credit']}",
        )

    @property
    def parts(self) -> list[Part]:
        return list(self._rows)

    def unlabelled(self, language: str, domain: str, words: int) -> list[Passage]:
        """The sets that the teacher is to read, and about so many `words` of reviews."""
        reviews, own = self._reviews, self._rows[language, domain]
        drawn = sample_reviews(reviews, len(reviews), set(), None, self._recipe["seed"])
        rows = drawn[np.isin(drawn, own)]
        counts = [len(text.split()) for text in reviews.texts(rows)]
        segmenter = Segmenter(self.vocabulary, self.text_files[PUNKT], self.widened.languages)
        passages = list(review_passages(reviews, rows[np.cumsum(counts) <= words], segmenter))
        for entry, one in zip(self._entries, self._sets_with_text, strict=True):
            if entry.get("taught") and (entry["language"], one.domain) == (language, domain):
                passages += [(Example(s.text, {}, unlisted=ANYTHING),) for (s,) in one.train]
        return without(passages, self._held_out)

    @cached_property
    def _held_out(self) -> set[str]:
        """Some languages have too few businesses to hold any out, so only sentences are."""
        sets = self._sets_with_text
        reviews = (review for one in sets for review in one.validation_reviews)
        validated = {sentence_key(one.text) for review in reviews for one in review.sentences}
        return reserved_keys(sets) | validated

    @cached_property
    def _reviews(self) -> Reviews:
        return read_review_files(self._data / self._settings["reviews"])

    @cached_property
    def _rows(self) -> dict[Part, Indices]:
        return rows_by_part(self._reviews)

    @cached_property
    def _passages(self) -> dict[Part, list[Passage]]:
        """By part, those of the sets that are in one language."""
        passages: dict[Part, list[Passage]] = defaultdict(list)
        for entry, one in zip(self._entries, self._sets_with_text, strict=True):
            if "language" in entry:
                passages[entry["language"], one.domain] += one.train
        return passages


def _text(passage: Passage) -> str:
    return " ".join(sentence.text for sentence in passage)
