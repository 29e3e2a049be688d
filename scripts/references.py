"""Store what each bundled pack makes of some invented reviews: `python -m scripts.references`.

A test compares the packs with these files. Run this after a pack or the cache's `VERSION` changes.
"""

import json
import os
import sys
import tempfile
from pathlib import Path
from typing import Any

from absa_tui import analyse
from absa_tui.api import Result
from absa_tui.base.storage import HOME_VARIABLE
from absa_tui.pack import bundled_domains, load_pack
from absa_tui.scoring.cache import VERSION

FOLDER = Path(__file__).parents[1] / "tests" / "released" / "references"
TOLERANCE = 0.03  # processors round differently, and 8-bit arithmetic magnifies that


def cache_key(domain: str) -> str:
    return f"{VERSION}-{load_pack(domain).fingerprint}"


def read_with(pack: Path) -> Result:
    columns = {role: role for role in ("business", "text", "liked", "disliked")}
    return analyse(FOLDER / "reviews.csv", model=pack, columns=columns, one_pack=True, cache=False)


def read_now(domain: str) -> list[dict[str, Any]]:
    """All that the cache would hold of the reviews."""
    result = read_with(load_pack(domain).folder)
    reviews = [{name: row[name] for name in ("language", "predicted")} for row in result.reviews]
    opinions = [
        {name: row[name] for name in ("topic", "score", "target")} for row in result.opinions
    ]
    incidents = [{name: row[name] for name in ("text", "kind")} for row in result.table("urgent")]
    return [*result.sentences, *reviews, *opinions, *incidents]


def read_stored(domain: str) -> tuple[str, list[dict[str, Any]]]:
    """The cache key that the rows were made under, and the rows."""
    key, *rows = map(json.loads, (FOLDER / f"{domain}.jsonl").read_text("utf-8").splitlines())
    return key, rows


def alike(first: Any, second: Any) -> bool:
    if isinstance(first, dict) and isinstance(second, dict):
        return first.keys() == second.keys() and all(alike(first[k], second[k]) for k in first)
    if isinstance(first, list) and isinstance(second, list):
        return len(first) == len(second) and all(map(alike, first, second))
    if isinstance(first, float) and isinstance(second, float):
        return abs(first - second) <= TOLERANCE
    return bool(first == second)


def store(domain: str) -> None:
    path, key, rows = FOLDER / f"{domain}.jsonl", cache_key(domain), read_now(domain)
    if path.exists():
        stored_key, stored_rows = read_stored(domain)
        if key == stored_key and not alike(rows, stored_rows):
            sys.exit(
                f"The {domain} pack reads differently under the same cache key. Raise VERSION in"
                f" scoring/cache.py or, if only the reviews or a table changed, delete {path}."
            )
    lines = (json.dumps(row, ensure_ascii=False) + "\n" for row in [key, *rows])
    path.write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ[HOME_VARIABLE] = home  # so that nobody's corrections apply
        for name in bundled_domains():
            store(name)
