"""What the app remembers between runs. It works just as well if this cannot be read or written."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from absa_tui.base.errors import UserError
from absa_tui.base.storage import data_folder, make_private, replacing

FORMAT_VERSION = 1
FILE_NAME = "preferences.json"
MOST_RECENT = 6

Item = TypeVar("Item")


@dataclass(frozen=True)
class Preferences:
    theme: str = ""
    recent: list[list[str]] = field(default_factory=list)  # the paths opened together, latest first
    packs: list[str] = field(default_factory=list)


def _stored() -> dict[str, Any]:
    try:
        return dict(json.loads((data_folder() / FILE_NAME).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def load_preferences() -> Preferences:
    stored = _stored()
    with suppress(KeyError, TypeError):
        if stored["format_version"] == FORMAT_VERSION:
            recent = [list(map(str, paths)) for paths in stored["recent"] if paths]
            return Preferences(str(stored["theme"]), recent, list(map(str, stored["packs"])))
    return Preferences()


def _save(preferences: Preferences) -> None:
    if _stored().get("format_version", FORMAT_VERSION) != FORMAT_VERSION:
        return  # a newer absa-tui's
    with suppress(OSError, UserError), replacing(make_private(data_folder()) / FILE_NAME) as file:
        file.write_text(json.dumps({"format_version": FORMAT_VERSION, **asdict(preferences)}))


def _first(latest: Item, items: list[Item]) -> list[Item]:
    return [latest, *(item for item in items if item != latest)][:MOST_RECENT]


def remember_theme(theme: str) -> None:
    _save(replace(load_preferences(), theme=theme))


def remember_paths(paths: list[Path]) -> None:
    before = load_preferences()
    _save(replace(before, recent=_first([str(path.resolve()) for path in paths], before.recent)))


def remember_pack(folder: Path) -> None:
    before = load_preferences()
    _save(replace(before, packs=_first(str(folder.resolve()), before.packs)))
