"""Labels stored without their text, which name sentences of the reviews by hashes.

trainer/labels/README.md describes both forms.
"""

import hashlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from absa_tui.scores import Place
from trainer.datasets.example import Example, Passage, scored, sentence_key
from trainer.datasets.opinions import TopicAttributes
from trainer.datasets.written import labelled


def _hash(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=6).hexdigest()


def sentence_hash(text: str) -> str:
    return _hash(sentence_key(text))


def exact_hash(sentence: Example) -> str:
    """Of its side and its very characters, which an opinion's offsets count."""
    return _hash(f"{sentence.side} {sentence.text}")


def named_in(path: Path, sentences: Iterable[Example]) -> Iterator[Example]:
    hashes = set(re.findall("[0-9a-f]{12}", path.read_text("ascii")))
    return (s for s in sentences if sentence_hash(s.text) in hashes or exact_hash(s) in hashes)


def read_keyed(path: Path, corpus: Iterable[Example]) -> list[Example]:
    """Lines such as `3fa85f64a1c2 service=2 food=0`, in their order; dominant attribute first."""
    texts = {sentence_hash(one.text): " ".join(one.text.split()) for one in corpus}
    examples = []
    for key, *labels in map(str.split, path.read_text("ascii").splitlines()):
        if key in texts:
            pairs = (label.split("=") for label in labels)
            examples.append(scored(texts[key], {name: int(score) for name, score in pairs}))
    return examples


def read_keyed_opinions(
    path: Path, corpus: Iterable[Example], attributes: TopicAttributes
) -> list[Passage]:
    """Lines such as `3fa85f64a1c2 => pests 1 2-5|6-12; !pests // 9c01d2e4b7aa`."""
    known = {exact_hash(one): one for one in corpus}

    def sentences(line: str) -> Iterator[Example]:
        for key, _, labels in (written.partition(" => ") for written in line.split(" // ")):
            if one := known.get(key):
                yield replace(labelled(one.text, labels, _offsets, attributes), side=one.side)

    passages = (tuple(sentences(line)) for line in path.read_text("ascii").splitlines())
    return list(filter(None, passages))


def _offsets(written: str) -> Place | None:
    start, _, end = written.partition("-")
    return (int(start), int(end)) if written else None
