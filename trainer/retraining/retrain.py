"""A retraining from start to end: train on most labels, measure on the rest, finish on all."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from absa_tui.pack import PREDICTOR, Manifest, Pack, Scheme
from absa_tui.ratings.evidence import OVERALL
from trainer.datasets.example import Example, sentence_key
from trainer.datasets.labels import mentioned
from trainer.fitting.thresholds import calibrated
from trainer.packs import with_tables
from trainer.retraining.course import Course
from trainer.retraining.distilling import load_teacher
from trainer.retraining.origin import Origin
from trainer.retraining.outcome import Outcome, measured, missed, share_kept
from trainer.retraining.rehearsal import rehearsal_sentences
from trainer.retraining.task import Task

HELD_OUT_SHARE = 0.2
HELD_OUT = (3, 1000)  # sentences: fewer say nothing, and more are not needed
UNREHEARSED = 150  # sentences on which forgetting is measured
MOST_REHEARSED = 3000  # of the user's unlabelled sentences
FEW = 500  # labels: so few are learned afresh with the held-out ones, and corrections one and all
THRESHOLD, NEVER = 0.5, 1.01
ADDED_THRESHOLD = 0.85  # an added attribute is far commoner in training than in reviews


def retrain(
    task: Task,
    name: str,
    work: Path,
    seed: int = 0,
    unlabelled: Sequence[str] = (),
    teacher_name: str | None = None,
    held_out_share: float = HELD_OUT_SHARE,
) -> tuple[Pack, Outcome]:
    """`work` holds the checkpoints."""
    teacher = load_teacher(teacher_name, len(task.attributes), seed) if teacher_name else None
    start, examples, attributes = task.start, task.examples, task.attributes
    train, held_out = split(examples, held_out_share, seed)
    unrehearsed, rehearsed = _rehearsal(task, unlabelled, seed)
    origin, manifest = Origin(task, train), _manifest(task, name)
    few, distils = len(examples) <= FEW, bool(teacher or (unlabelled and task.new_domain))

    course = Course(origin, manifest, train, rehearsed, work, seed)
    course.learn()
    if distils:
        course.distil(unlabelled, teacher)

    scores = None
    if held_out:
        trial = course.pack()
        scores = measured(start, held_out, attributes), measured(trial, held_out, attributes)
        if task.new_domain:
            manifest = calibrated(trial, held_out).manifest
        if few and not distils:
            course = Course(origin, manifest, examples, rehearsed, work, seed)
            course.learn()
        else:
            course.add(held_out)
    if few and not task.new_domain:
        course.insist([one for one in examples if set(mentioned(one)).isdisjoint(task.added)])

    if not any(OVERALL in mentioned(example) for example in examples) and task.new_domain:
        manifest = replace(manifest, thresholds={**manifest.thresholds, OVERALL: NEVER})
    pack = replace(course.pack(), manifest=manifest)
    before, after = (len(examples) - len(missed(p, examples, attributes)) for p in (start, pack))
    one_sided = [n for n in task.added if held_out and all(n in mentioned(e) for e in held_out)]
    kept = None
    if not task.new_domain:
        kept = share_kept(start, pack, unrehearsed)
        pack = with_tables(pack, start.tables, start.files.get(PREDICTOR))
    return pack, Outcome(len(examples), (before, after), scores, kept, one_sided)


def split(
    examples: Sequence[Example], share: float, seed: int
) -> tuple[list[Example], list[Example]]:
    """To train on, and held out. Near copies stay together, and each attribute is trained on."""
    keys = [sentence_key(example.text) for example in examples]
    distinct = list(dict.fromkeys(keys))
    count = min(int(share * len(distinct)), HELD_OUT[1])
    drawn = np.random.default_rng(seed).permutation(len(distinct))[:count]
    held = {distinct[row] for row in drawn} if count >= HELD_OUT[0] else set()
    pairs = list(zip(keys, examples, strict=True))
    trained = {name for key, e in pairs if key not in held for name in mentioned(e)}
    held -= {key for key, e in pairs if not trained.issuperset(mentioned(e))}
    return [e for key, e in pairs if key not in held], [e for key, e in pairs if key in held]


def _rehearsal(task: Task, unlabelled: Sequence[str], seed: int) -> tuple[list[str], list[str]]:
    """Sentences to measure forgetting on, and sentences to rehearse."""
    if task.new_domain:
        return [], []
    written = rehearsal_sentences(task.start, {sentence_key(e.text) for e in task.examples})
    written = [written[row] for row in np.random.default_rng(seed).permutation(len(written))]
    return written[:UNREHEARSED], [*written[UNREHEARSED:], *unlabelled[:MOST_REHEARSED]]


def _manifest(task: Task, name: str) -> Manifest:
    old = task.start.manifest
    own = f"{', '.join(task.sources)}: {len(task.examples):,} sentences given to absa-train fit"
    inherited = {} if task.new_domain else old.thresholds
    fresh = THRESHOLD if task.new_domain else ADDED_THRESHOLD
    return replace(
        old,
        name=name,
        scheme=Scheme.of_attributes(task.attributes),
        thresholds={name: inherited.get(name, fresh) for name in task.attributes},
        cues={} if task.new_domain else old.cues,
        sources=(own, *old.sources),
    )
