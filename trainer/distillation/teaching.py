"""From a teacher and unlabelled sentences to what a student trains on."""

from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path

import numpy as np

from absa_tui.base.storage import replacing
from absa_tui.scoring.scorer import Scorer
from absa_tui.scoring.words import find_words
from trainer.distillation.counter_examples import edited
from trainer.distillation.picking import draw, worth
from trainer.distillation.soft_labels import quantized, soft_targets
from trainer.fitting.targets import Targets, concatenate
from trainer.networks.teacher import Teacher
from trainer.progress import track

SHARD = 5000  # sentences labelled between checkpoints


def choose(scout: Scorer, pool: Sequence[str], count: int, edits: int, seed: int) -> list[str]:
    """Counter-examples, then the `count` sentences that `scout` would learn most from."""
    picked = [pool[row] for row in draw(worth(scout, pool), count, seed).tolist()]
    originals = list(pool[: 5 * edits])
    return edited(originals, scout.score_sentences(originals), seed)[:edits] + picked


def label(
    teacher: Teacher, texts: Sequence[str], columns: Sequence[int], checkpoints: Path
) -> Targets:
    """The teacher's outputs at `columns`. Shards already in `checkpoints` are not redone."""
    checkpoints.mkdir(parents=True, exist_ok=True)
    quick, shards = quantized(teacher), []
    for start in track(range(0, len(texts), SHARD), "Labelling"):
        path, some = checkpoints / f"{start}.npz", texts[start : start + SHARD]
        if not path.exists():
            shard = soft_targets(quick, quick.inputs(some), find_words(some).counts, columns)
            with replacing(path) as partial, partial.open("wb") as file:
                np.savez(file, *(getattr(shard, field.name) for field in fields(shard)))
        with np.load(path) as stored:
            shards.append(Targets(*stored.values()))
    return concatenate(shards)
