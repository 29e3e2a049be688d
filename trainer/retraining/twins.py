"""Examples and counter-examples of a new attribute, made by swapping the cues in its own."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from trainer.datasets.example import ANYTHING, ONLY_ABSENT, Example
from trainer.retraining.cues import Cues

_COVERED = 0.5  # unless this share of the examples hold a cue, the attribute is not about words


def cue_pattern(cues: Cues) -> re.Pattern[str]:
    """Matches a run of cues, such as "wine bottles"."""
    one = f"(?:{'|'.join(map(re.escape, cues.words)) or '(?!)'})"
    return re.compile(rf"\b{one}(?: {one})*\b", re.IGNORECASE)


def twins(
    examples: Sequence[Example], attribute: str, cues: Cues, count: int, seed: int
) -> list[Example]:
    """`count` sentences that keep their labels, and twice as many that lose the attribute."""
    pattern, random = cue_pattern(cues), np.random.default_rng(seed)
    frames = [example for example in examples if pattern.search(example.text)]
    if len(frames) < _COVERED * len(examples) or not cues.foils:
        return []
    words, weights = list(cues.words), np.array(list(cues.words.values()))

    def cue(_: re.Match[str]) -> str:
        return words[random.choice(len(words), p=weights / weights.sum())]

    def foil(_: re.Match[str]) -> str:
        return cues.foils[int(len(cues.foils) * random.random() ** 2)]  # the likelier come first

    made = []
    for index in range(count):
        frame = frames[index % len(frames)]
        made.append(replace(frame, text=pattern.sub(cue, frame.text), targets=None, opinions=None))
        made += [
            Example(pattern.sub(foil, frame.text), {attribute: ONLY_ABSENT}, unlisted=ANYTHING)
            for _ in range(2)
        ]
    return made
