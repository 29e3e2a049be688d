"""How well a business's commonest complaints are found, against a full reading of its reviews.

    python scripts/measure_topics.py DATA_FOLDER [FOLDER_OF_PACKS]

The full reading is the model-labelled opinions/*-test.jsonl. No business there has 60 reviews, so
60 drawn at random stand in for one; their complaints are spread more evenly than a real one's. The
training files do have such businesses, but the pack has learned from those reviews.
A topic tied with the fifth counts as one of the top five.
"""

import json
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from absa_tui.pack import BUNDLED, OVERALL, bundled_domains, load_pack
from absa_tui.scores import NEUTRAL_SCORE, NOT_JUDGED
from absa_tui.scoring.scorer import Scorer
from absa_tui.scoring.sides import Sides

REVIEWS, TOP, DRAWS, MOST_BUSINESSES = 60, 5, 1000, 30


def complaints(pack, labelled):
    """[reviews, topics] as the pack reads them and as they are labelled, without overall topics."""
    sides = (
        np.array([review[side] or (0, 0) for review in labelled], np.int32)
        for side in ("liked", "disliked")
    )
    scores = Scorer(pack).score_reviews([review["text"] for review in labelled], Sides(*sides))
    read, full = np.zeros((2, len(labelled), len(pack.scheme.topics)), bool)
    opinions = scores.opinions
    kept = (opinions.score != NOT_JUDGED) & (opinions.score < NEUTRAL_SCORE)
    read[opinions.review[kept], opinions.topic[kept]] = True
    for row, review in enumerate(labelled):
        for sentence in review["sentences"]:
            for opinion in sentence["opinions"]:
                if NOT_JUDGED < (opinion["score"] or NOT_JUDGED) < NEUTRAL_SCORE:
                    full[row, pack.scheme.topic_index(opinion["topic"])] = True
    rated = [topic.attribute != OVERALL for topic in pack.scheme.topics]
    return read[:, rated], full[:, rated]


def agreement(read, full):
    """The share of the top topics that are truly top, and their rates' mean error and bias."""
    ours, theirs = read.mean(axis=0), full.mean(axis=0)
    top = np.argsort(-ours, kind="stable")[:TOP]
    errors = ours[top] - theirs[top]
    return np.mean(theirs[top] >= np.sort(theirs)[-TOP]), np.abs(errors).mean(), errors.mean()


def load(data, name):
    lines = Path(data, "opinions", f"{name}.jsonl").read_text("utf-8").splitlines()
    return list(map(json.loads, lines))


def drawn_from_test(pack, data):
    read, full = complaints(pack, load(data, f"{pack.name}-test"))
    random = np.random.default_rng(0)
    draws = (random.choice(len(read), REVIEWS, replace=False) for _ in range(DRAWS))
    return [agreement(read[rows], full[rows]) for rows in draws]


def businesses_in_training(pack, data):
    by_business = defaultdict(list)
    for review in load(data, f"{pack.name}-train"):
        by_business[review["business"]].append(review)
    large = [reviews[:REVIEWS] for reviews in by_business.values() if len(reviews) >= REVIEWS]
    return [agreement(*complaints(pack, reviews)) for reviews in large[:MOST_BUSINESSES]]


def main(data, packs=BUNDLED):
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
