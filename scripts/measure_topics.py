"""How well a business's commonest complaints are found, against a full reading of its reviews.

    python scripts/measure_topics.py DATA_FOLDER [FOLDER_OF_PACKS]

The full reading is the model-labelled opinions/*-test.jsonl. No business there has 60 reviews, so
60 drawn at random stand in for one. A topic tied with the fifth counts as one of the top five.
"""

import json
import sys
from pathlib import Path

import numpy as np

from absa_tui.pack import BUNDLED, OVERALL, bundled_domains, load_pack
from absa_tui.scores import NEUTRAL_SCORE, NOT_JUDGED
from absa_tui.scoring.scorer import Scorer
from absa_tui.scoring.sides import Sides

REVIEWS, TOP, DRAWS = 60, 5, 1000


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


def main(data, packs=BUNDLED):
    print(
        "| pack | reviews | in the top five | error of their rates | bias |\n|---|---|---|---|---|"
    )
    for domain in bundled_domains():
        lines = Path(data, "opinions", f"{domain}-test.jsonl").read_text("utf-8").splitlines()
        read, full = complaints(load_pack(Path(packs, domain)), list(map(json.loads, lines)))
        random = np.random.default_rng(0)
        draws = (random.choice(len(read), REVIEWS, replace=False) for _ in range(DRAWS))
        found, error, bias = np.mean([agreement(read[rows], full[rows]) for rows in draws], axis=0)
        print(f"| {domain} | {len(read)} | {found:.0%} | {100 * error:.1f} | {100 * bias:+.1f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
