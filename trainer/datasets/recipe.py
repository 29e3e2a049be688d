"""The committed recipe of the bundled packs, and the labelled sentences that it names."""

import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from absa_tui.base.errors import UserError
from absa_tui.pack import Pack
from absa_tui.scoring.words import find_words
from trainer.datasets.example import Example, held_out, sentence_key
from trainer.datasets.keyed import read_keyed
from trainer.datasets.labels import read_labels
from trainer.datasets.public import READERS

RECIPE = Path(__file__).parent.parent / "recipe.toml"

Corpus = Callable[[str], Sequence[str]]  # a domain's unlabelled sentences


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
    try:
        return tomllib.loads(path.read_text("utf-8"))
    except (OSError, ValueError) as error:
        raise UserError(f"Cannot read the recipe {path}: {error}") from error


def output_names(recipe: dict[str, Any], domain: str) -> list[str | None]:
    """One network learns all domains; this names the outputs that belong to `domain`."""
    return [
        attribute if name == domain else None
        for name, settings in recipe["domains"].items()
        for attribute in settings["attributes"]
    ]


def check_data(recipe: dict[str, Any], data: Path) -> None:
    names = [name for domain in recipe["domains"].values() for name in domain["reviews"]]
    names += [entry["test"] for entry in recipe.get("targeted", [])]
    for entry in recipe["sets"]:
        names += entry["train"] + entry.get("test", []) if entry["format"] != "keyed" else []
    for name in names:
        if not (data / name).is_file():
            raise UserError(f"{data / name} is missing. docs/models.md describes the data folder.")


def domain_of(recipe: dict[str, Any], pack: Pack) -> str:
    for name, settings in recipe["domains"].items():
        if set(settings["attributes"]) <= set(pack.attributes):
            return str(name)
    raise UserError(f"The recipe has no test sets for the attributes of {pack.folder}.")


def _read(data: Path, entry: dict[str, Any], part: str, corpus: Corpus | None) -> list[Example]:
    examples: list[Example] = []
    for name in entry.get(part, []):
        if entry["format"] == "labels":
            examples += read_labels([data / name])
        elif entry["format"] == "keyed":
            examples += read_keyed(RECIPE.parent / name, corpus(entry["domain"])) if corpus else []
        else:
            examples += READERS[entry["format"]](data / name, entry["domain"])
    counts = find_words([example.text for example in examples]).counts
    return [example for example, count in zip(examples, counts, strict=True) if count]


def read_sets(
    recipe: dict[str, Any], data: Path, corpus: Corpus | None = None
) -> list[LabelledSet]:
    """The recipe's sets. No training sentence matches a held-out sentence of any set.

    Sets that are stored without their text stay empty unless `corpus` supplies it.
    """
    sets = []
    for entry in recipe["sets"]:
        train, test = (_read(data, entry, part, corpus) for part in ("train", "test"))
        test += [one for one in train if held_out(one.text, entry.get("test_share", 0))]
        validation_share = entry.get("validation_share", 0)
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
