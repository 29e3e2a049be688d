"""The committed recipe of the bundled packs."""

import tomllib
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from absa_tui.base.errors import UserError
from absa_tui.pack import IncidentKind, Pack, Scheme
from trainer.datasets.opinions import read_topics

RECIPE = Path(__file__).parent.parent / "recipe.toml"
_BESIDE_RECIPE = ("keyed", "keyed opinions", "written")  # formats whose files are committed

Recipe = dict[str, Any]


def read_recipe(path: Path = RECIPE) -> Recipe:
    try:
        return tomllib.loads(path.read_text("utf-8"))
    except (OSError, ValueError) as error:
        raise UserError(f"Cannot read the recipe {path}: {error}") from error


def scheme_of(recipe: Recipe, data: Path, domain: str) -> Scheme:
    settings = recipe["domains"][domain]
    named: dict[str, Literal["dish", "person"]] = {}
    named |= dict.fromkeys(settings.get("dish_topics", []), "dish")
    named |= dict.fromkeys(settings.get("person_topics", []), "person")
    vague = settings.get("vague_topics", [])
    return Scheme(
        tuple(settings["attributes"]),
        tuple(
            replace(topic, vague=topic.code in vague, names=named.get(topic.code, ""))
            for topic in read_topics(data / recipe["topics"], domain)
        ),
        tuple(IncidentKind(code, **wording) for code, wording in recipe["incidents"].items()),
        tuple(settings.get("generic_words", "").split()),
        tuple(settings.get("short_forms", {}).items()),
    )


def in_other_languages(recipe: Recipe) -> Recipe:
    """With the other languages' sets as its own. One that lists `languages` is a set for each."""
    sets = []
    for entry in recipe["languages"]["sets"]:
        if "languages" not in entry:
            sets.append(entry)
        for language in entry.get("languages", []):
            train = [name.format(language=language) for name in entry["train"]]
            sets.append(entry | {"language": language, "train": train})
    return recipe | {"sets": sets}


def files_of(entry: dict[str, Any], data: Path, part: str) -> list[Path]:
    """The "train" or "test" files of one of the recipe's sets."""
    folder = RECIPE.parent if entry["format"] in _BESIDE_RECIPE else data
    return [folder / name for name in entry.get(part, [])]


def check_data(recipe: Recipe, data: Path) -> None:
    names = [recipe["topics"], *recipe["typed_tests"], recipe["languages"]["reviews"]]
    names += [name for domain in recipe["domains"].values() for name in domain["reviews"]]
    names += [entry["test"] for entry in recipe.get("targeted", [])]
    paths = [data / name for name in names]
    for entry in (*recipe["sets"], *in_other_languages(recipe)["sets"]):
        paths += files_of(entry, data, "train") + files_of(entry, data, "test")
    for path in paths:
        if not path.is_file():
            raise UserError(f"{path} is missing. docs/models.md describes the data folder.")


def domain_of(recipe: Recipe, pack: Pack) -> str:
    for name, settings in recipe["domains"].items():
        if set(settings["attributes"]) <= set(pack.attributes):
            return str(name)
    raise UserError(f"The recipe has no test sets for the attributes of {pack.folder}.")
