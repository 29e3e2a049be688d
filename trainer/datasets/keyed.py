"""Labels stored without their text: each line names a corpus sentence by a hash."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from trainer.datasets.example import Example, scored, sentence_key


def sentence_hash(text: str) -> str:
    return hashlib.blake2b(sentence_key(text).encode(), digest_size=6).hexdigest()


def keyed_hashes(path: Path) -> set[str]:
    return {line.split()[0] for line in path.read_text("ascii").splitlines()}


def read_keyed(path: Path, corpus: Iterable[str]) -> list[Example]:
    """Lines such as `3fa85f64a1c2 service=2 food=0`, in their order; dominant attribute first."""
    texts = {sentence_hash(text): text for text in corpus}
    examples = []
    for key, *labels in map(str.split, path.read_text("ascii").splitlines()):
        if key in texts:
            pairs = (label.split("=") for label in labels)
            examples.append(scored(texts[key], {name: int(score) for name, score in pairs}))
    return examples
