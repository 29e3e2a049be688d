"""The written rules of each language that the bundled packs read."""

import tomllib
from pathlib import Path

from absa_tui.pack import Language

RULES = Path(__file__).with_name("rules.toml")


def read_rules() -> tuple[Language, ...]:
    """English first, and none with its `words` yet."""
    languages = []
    for code, rules in tomllib.loads(RULES.read_text("utf-8")).items():
        rules |= {name: " ".join(v.split()) for name, v in rules.items() if isinstance(v, str)}
        rules |= {name: tuple(v) for name, v in rules.items() if isinstance(v, list)}
        languages.append(Language(code, **rules))
    return tuple(languages)
