"""The committed recipe of the bundled packs, and the labelled sentences that it names."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from absa_tui.scoring.words import find_words
from trainer.datasets.example import Example, held_out, sentence_key
from trainer.datasets.labels import read_labels
from trainer.datasets.public import READERS

RECIPE = Path(__file__).parent.parent / "recipe.toml"


@dataclass(frozen=True)
class LabelledSet:
    name: str
    domain: str
    train: list[Example]
    validation: list[Example]
    test: list[Example]
    share: float
    weight: float
    credit: str


def read_recipe(path: Path = RECIPE) -> dict[str, Any]:
    return tomllib.loads(path.read_text("utf-8"))


def output_names(recipe: dict[str, Any], domain: str) -> list[str | None]:
    """One network learns all domains; this names the outputs that belong to `domain`."""
    return [
        attribute if name == domain else None
        for name, settings in recipe["domains"].items()
        for attribute in settings["attributes"]
    ]


def _read(data: Path, entry: dict[str, Any], part: str) -> list[Example]:
    examples: list[Example] = []
    for name in entry.get(part, []):
        if entry["format"] == "labels":
            examples += read_labels([data / name])
        else:
            examples += READERS[entry["format"]](data / name, entry["domain"])
    counts = find_words([example.text for example in examples]).counts
    return [example for example, count in zip(examples, counts, strict=True) if count]


def read_sets(recipe: dict[str, Any], data: Path) -> list[LabelledSet]:
    """The recipe's sets. No training sentence matches a held-out sentence of any set."""
    sets = []
    for entry in recipe["sets"]:
        train, test = _read(data, entry, "train"), _read(data, entry, "test")
        test += [one for one in train if held_out(one.text, entry.get("test_share", 0))]
        validation_share = recipe["validation_share"] if entry["format"] == "labels" else 0
        validation = [one for one in train if held_out(one.text, validation_share)]
        share, weight = entry.get("share", 1.0), entry.get("weight", 1.0)
        sets.append(
            LabelledSet(
                entry["name"],
                entry["domain"],
                train,
                validation,
                test,
                share,
                weight,
                entry["credit"],
            )
        )
    tested = {sentence_key(one.text) for labelled in sets for one in labelled.test}
    reserved = reserved_keys(sets)
    for labelled in sets:
        labelled.validation[:] = [
            e for e in labelled.validation if sentence_key(e.text) not in tested
        ]
        labelled.train[:] = [e for e in labelled.train if sentence_key(e.text) not in reserved]
    return sets


def reserved_keys(sets: list[LabelledSet]) -> set[str]:
    """The sentences that nothing may be trained on, labelled or not."""
    return {sentence_key(one.text) for s in sets for one in (*s.test, *s.validation)}
