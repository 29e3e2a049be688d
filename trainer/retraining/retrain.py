"""A retraining from start to end: cross-validate on the labels, then learn them all."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, zip_longest
from pathlib import Path

import numpy as np

from absa_tui.pack import OVERALL, PREDICTOR, Pack, Scheme
from absa_tui.scores import Sentence
from trainer.datasets.example import Example, Passage, sentence_key
from trainer.evaluation.measures import measure
from trainer.evaluation.opinions import Tally
from trainer.networks.sentence_encoder import SentenceEncoder
from trainer.packs import with_tables
from trainer.progress import console
from trainer.retraining.comparing import measured, missed, read_as, share_kept
from trainer.retraining.dataset import Dataset
from trainer.retraining.outcome import CrossValidation, Outcome
from trainer.retraining.scheme import Output, general_topics, labelled_outputs
from trainer.retraining.texts import written_passages
from trainer.retraining.training import Training

FOLDS = 5
FEWEST_TO_TEST, ENOUGH_TESTED = 15, 1000  # sentences
UNREHEARSED = 150  # passages on which forgetting is measured
MOST_WRITTEN = 2000  # passages


def retrain(
    dataset: Dataset,
    name: str,
    work: Path,
    seed: int = 0,
    reviews: Sequence[Passage] = (),
    teacher: SentenceEncoder | None = None,
) -> tuple[Pack, Outcome]:
    """`work` holds the checkpoints, and `reviews` are the user's, unlabelled."""
    base, examples, scheme = dataset.base, dataset.examples, dataset.scheme
    unrehearsed, unlabelled = unlabelled_passages(dataset, reviews, seed)
    training = Training(dataset, unlabelled, teacher, work, seed)
    tested = _cross_validate(training, dataset, seed)
    console.print("Learning all the labels")
    pack = training.final()

    before, after = (
        len(examples) - len(missed(p, examples, scheme.attributes)) for p in (base, pack)
    )
    told = [labelled_outputs(example, scheme) for example in examples]
    new = {one: sum(labels.get(one, False) for labels in told) for one in _judged_apart(dataset)}
    one_sided = [
        name
        for name in dataset.new_attributes
        if all(labels.get(Output("attributes", name), True) for labels in told)
    ]
    kept = None if dataset.new_domain else share_kept(base, pack, unrehearsed)
    outcome = Outcome(len(examples), (before, after), tested, kept, new, one_sided)

    marked = _with_unlearned(scheme, outcome.unlearned)
    pack = replace(pack, manifest=replace(pack.manifest, name=name, scheme=marked))
    if not dataset.new_domain:
        pack = with_tables(pack, base.tables, base.files.get(PREDICTOR))
    return pack, outcome


def unlabelled_passages(
    dataset: Dataset, reviews: Sequence[Passage], seed: int
) -> tuple[list[str], list[Passage]]:
    """Sentences to measure forgetting on; and the user's passages in turn with written ones."""
    written = written_passages(dataset.base, {sentence_key(e.text) for e in dataset.examples}, seed)
    unrehearsed = [sentence.text for passage in written[:UNREHEARSED] for sentence in passage]
    in_turn = zip_longest(reviews, written[UNREHEARSED:][:MOST_WRITTEN])
    return unrehearsed, list(filter(None, chain.from_iterable(in_turn)))


def folds_of(examples: Sequence[Example], seed: int) -> list[int]:
    """Each example's fold. Near copies stay together."""
    keys = [sentence_key(example.text) for example in examples]
    distinct = list(dict.fromkeys(keys))
    order = np.random.default_rng(seed).permutation(len(distinct)).tolist()
    places = dict(zip(distinct, order, strict=True))
    return [places[key] % FOLDS for key in keys]


def _cross_validate(training: Training, dataset: Dataset, seed: int) -> CrossValidation | None:
    examples, scheme = dataset.examples, dataset.scheme
    if len({sentence_key(example.text) for example in examples}) < FEWEST_TO_TEST:
        return None
    placed = list(zip(examples, folds_of(examples, seed), strict=True))
    tested: list[Example] = []
    read: list[Sentence] = []
    for fold in range(FOLDS):
        if len(tested) < ENOUGH_TESTED:
            console.print(f"Testing on part {fold + 1} of {FOLDS}")
            pack = training.trial([one for one, own in placed if own != fold], f"fold-{fold}")
            held_out = [one for one, own in placed if own == fold]
            tested += held_out
            read += read_as(pack, [one.text for one in held_out], scheme.attributes)

    told = [labelled_outputs(example, scheme) for example in tested]
    found = [_outputs_in(sentence, scheme) for sentence in read]
    rated = (Output("attributes", name) for name in scheme.rated)
    tallies = {
        output: Tally.of(
            (row for row, labels in enumerate(told) if labels.get(output)),
            (row for row, labels in enumerate(told) if output in labels and output in found[row]),
        )
        for output in (*rated, *_judged_apart(dataset))
    }
    before = None if dataset.new_domain else measured(dataset.base, tested, scheme.attributes)
    return CrossValidation(before, measure(tested, read, scheme.attributes), tallies)


def _judged_apart(dataset: Dataset) -> list[Output]:
    """The new outputs, but for `overall` and the general topics, which go with their attributes."""
    general = general_topics(dataset.scheme)
    return [one for one in dataset.new_outputs if one not in general and one.name != OVERALL]


def _outputs_in(sentence: Sentence, scheme: Scheme) -> set[Output]:
    return {
        *(Output("attributes", scheme.attributes[one.attribute]) for one in sentence.mentions),
        *(Output("topics", scheme.topics[one.topic].code) for one in sentence.opinions),
        *(Output("incidents", scheme.incidents[one.kind].code) for one in sentence.incidents),
    }


def _with_unlearned(scheme: Scheme, unlearned: Sequence[Output]) -> Scheme:
    topics = (
        replace(topic, trusted=False)
        if {Output("topics", topic.code), Output("attributes", topic.attribute)} & {*unlearned}
        else topic
        for topic in scheme.topics
    )
    return replace(scheme, topics=tuple(topics))
