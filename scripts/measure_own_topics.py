"""How well a topic is found from three words and no ticks.

    python scripts/measure_own_topics.py DATA_FOLDER [FOLDER_OF_PACKS]

The topics are in own_topics.toml, and the reviews are the model-labelled opinions/*-test.jsonl.
F1 is over the reviews that complain of a topic and those that praise it. Beside the finder stands
a search for the three words, in which a sentence has the sides of all its opinions.
"""

import json
import re
import sys
import tomllib
from collections import defaultdict
from pathlib import Path

import numpy as np

from absa_tui.analysis.own_topics import OwnTopic, TopicFinder, terms_in
from absa_tui.answers.search import Search
from absa_tui.pack import BUNDLED, load_pack
from absa_tui.scores import NEUTRAL_SCORE, NOT_JUDGED
from absa_tui.scoring.scorer import Scorer
from absa_tui.scoring.sides import Sides

TOPICS = tomllib.loads(Path(__file__).with_name("own_topics.toml").read_text("utf-8"))


class Texts(list):
    """All that the finder asks of reviews. A file's reader would tidy the texts."""

    def texts(self, rows):
        return [self[row] for row in rows]


def finder_of(pack, labelled):
    sides = (
        np.array([review[side] or (0, 0) for review in labelled], np.int32)
        for side in ("liked", "disliked")
    )
    texts = Texts(review["text"] for review in labelled)
    return TopicFinder(texts, Scorer(pack).score_reviews(texts, Sides(*sides)), pack.scheme)


def verdicts(reviews_and_scores):
    """Pairs of a review and whether it praises."""
    return {
        (int(review), bool(score > NEUTRAL_SCORE))
        for review, score in reviews_and_scores
        if score not in (None, NOT_JUDGED, NEUTRAL_SCORE)
    }


def holds(text, terms):
    return any(re.search(rf"\b{re.escape(term)}(e?s)?\b", text) for term in terms_in(terms))


def belongs(opinion, sentence, topic):
    if "codes" in topic:
        return opinion["topic"] in terms_in(topic["codes"])
    spans = (sentence[slice(*opinion[role])] for role in ("target", "opinion") if opinion[role])
    said = " | ".join(spans).lower()
    return holds(said, topic["members"]) and not holds(said, topic.get("but", ""))


def true_verdicts(labelled, topic):
    return verdicts(
        (row, opinion["score"])
        for row, review in enumerate(labelled)
        for sentence in review["sentences"]
        for opinion in sentence["opinions"]
        if belongs(opinion, review["text"][sentence["start"] : sentence["end"]], topic)
    )


def found_verdicts(finder, name, words):
    """By the finder, and by a search."""
    opinions, search = finder.scores.opinions, Search(words)
    matched = finder.match(OwnTopic(name, terms_in(words))).opinions
    sentences = finder.sentence_texts(np.arange(len(opinions)))
    searched = [number for number, text in enumerate(sentences) if search.spans(text)]
    return [
        verdicts(zip(opinions.review[some], opinions.score[some], strict=True))
        for some in (matched, searched)
    ]


def counts(found, true):
    return len(found & true), len(found), len(true)


def f1(both, found, true):
    return 2 * both / np.maximum(found + true, 1)


def main(data, packs=BUNDLED):
    results = defaultdict(list)
    for domain, topics in TOPICS.items():
        lines = Path(data, "opinions", f"{domain}-test.jsonl").read_bytes().splitlines()
        labelled = list(map(json.loads, lines))
        finder = finder_of(load_pack(Path(packs, domain)), labelled)
        for name, topic in topics.items():
            true = true_verdicts(labelled, topic)
            row = [counts(found, true) for found in found_verdicts(finder, name, topic["words"])]
            use = "tuned on" if topic.get("tuning") else "not tuned on"
            kind = "that a pack has too" if "codes" in topic else "that no pack has"
            results[f"{use}, all"].append(row)
            results[f"{use}, {kind}"].append(row)

    print("| topics | number | true verdicts | precision | recall | F1 | mean F1 | a search's F1 |")
    print("|---|---|---|---|---|---|---|---|")
    for group, rows in sorted(results.items()):
        ours, searched = np.array(rows).transpose(1, 2, 0)
        both, found, true = ours.sum(1)
        figures = both / found, both / true, f1(both, found, true), f1(*ours).mean()
        cells = " | ".join(f"{figure:.2f}" for figure in (*figures, f1(*searched.sum(1))))
        print(f"| {group} | {len(rows)} | {true:,} | {cells} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
