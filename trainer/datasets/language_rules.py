"""The written rules of each language that the bundled packs read."""

import tomllib
from pathlib import Path

from absa_tui.pack import Language
from absa_tui.pack.languages import language_of

RULES = Path(__file__).parents[1] / "languages.toml"


def read_rules() -> tuple[Language, ...]:
    """English first, and none with its `words` yet."""
    languages = []
    for code, rules in tomllib.loads(RULES.read_text("utf-8")).items():
        rules |= {name: " ".join(v.split()) for name, v in rules.items() if isinstance(v, str)}
        languages.append(language_of({"code": code, **rules}))
    return tuple(languages)
