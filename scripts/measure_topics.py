"""How well a business's commonest complaints are found, against a full reading of its reviews.

    python scripts/measure_topics.py DATA_FOLDER [FOLDER_OF_PACKS]

The full reading is the model-labelled opinions/*-test.jsonl. No business there has 60 reviews, so
60 drawn at random stand in for one; their complaints are spread more evenly than a real one's. The
training files do have such businesses, but the pack has learned from those reviews.
A topic tied with the fifth counts as one of the top five.
"""

import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from absa_tui.base.arrays import Flags
from absa_tui.pack import BUNDLED, OVERALL, Pack, bundled_domains, load_pack
from absa_tui.scores import NEUTRAL_SCORE, NOT_JUDGED
from absa_tui.scoring.scorer import Scorer
from trainer.datasets.opinions import LabelledReview, read_labelled_reviews
from trainer.evaluation.opinions import read_whole

REVIEWS, TOP, DRAWS, MOST_BUSINESSES = 60, 5, 1000, 30

Agreement = tuple[float, float, float]


def complaints(pack: Pack, labelled: Sequence[LabelledReview]) -> tuple[Flags, Flags]:
    """[reviews, topics] as the pack reads them and as they are labelled, without overall topics."""
    read, full = np.zeros((2, len(labelled), len(pack.scheme.topics)), bool)
    for row, sentences in enumerate(read_whole(Scorer(pack), labelled)):
        for opinion in (one for sentence in sentences for one in sentence.opinions):
            read[row, opinion.topic] |= NOT_JUDGED < opinion.score < NEUTRAL_SCORE
        for label in (one for sentence in labelled[row].sentences for one in sentence.topics or ()):
            topic = pack.scheme.topic_index(label.topic)
            full[row, topic] |= NOT_JUDGED < label.score < NEUTRAL_SCORE
    rated = [topic.attribute != OVERALL for topic in pack.scheme.topics]
    return read[:, rated], full[:, rated]


def agreement(read: Flags, full: Flags) -> Agreement:
    """The share of the top topics that are truly top, and their rates' mean error and bias."""
    ours, theirs = read.mean(axis=0), full.mean(axis=0)
    top = np.argsort(-ours, kind="stable")[:TOP]
    errors = ours[top] - theirs[top]
    return np.mean(theirs[top] >= np.sort(theirs)[-TOP]), np.abs(errors).mean(), errors.mean()


def load(pack: Pack, data: str, part: str) -> list[LabelledReview]:
    attributes = {topic.code: topic.attribute for topic in pack.scheme.topics}
    path = Path(data, "opinions", f"{pack.name}-{part}.jsonl")
    return read_labelled_reviews(path, pack.name, attributes)


def drawn_from_test(pack: Pack, data: str) -> list[Agreement]:
    read, full = complaints(pack, load(pack, data, "test"))
    random = np.random.default_rng(0)
    draws = (random.choice(len(read), REVIEWS, replace=False) for _ in range(DRAWS))
    return [agreement(read[rows], full[rows]) for rows in draws]


def businesses_in_training(pack: Pack, data: str) -> list[Agreement]:
    by_business = defaultdict(list)
    for review in load(pack, data, "train"):
        by_business[review.business].append(review)
    large = [reviews[:REVIEWS] for reviews in by_business.values() if len(reviews) >= REVIEWS]
    return [agreement(*complaints(pack, reviews)) for reviews in large[:MOST_BUSINESSES]]


def main(data: str, packs: str | Path = BUNDLED) -> None:
    print("| pack | sets of 60 reviews | in the top five | error of their rates | bias |")
    print("|---|---|---|---|---|")
    for domain in bundled_domains():
        pack = load_pack(Path(packs, domain))
        for measure in (drawn_from_test, businesses_in_training):
            results = measure(pack, data)
            found, error, bias = 100 * np.mean(results, axis=0)
            sets = f"{len(results):,} {measure.__name__.replace('_', ' ')}"
            print(f"| {domain} | {sets} | {found:.0f}% | {error:.1f} | {bias:+.1f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
