"""Users' labels files."""

import json
from collections.abc import Sequence
from pathlib import Path

from trainer.datasets.example import Example, scored
from trainer.datasets.public import read_semeval14


def read_labels(paths: Sequence[Path]) -> list[Example]:
    examples: list[Example] = []
    for path in paths:
        if path.suffix == ".xml":
            examples += read_semeval14(path, "restaurant")
            continue
        for row in map(json.loads, path.read_bytes().splitlines()):
            scores = {label["attribute"]: label["score"] for label in row["labels"]}
            examples.append(scored(row["text"], scores, tuple(row.get("hard", ()))))
    return examples
