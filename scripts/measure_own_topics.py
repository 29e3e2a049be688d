"""How well a topic is found from three words and no ticks.

    python scripts/measure_own_topics.py DATA_FOLDER [FOLDER_OF_PACKS]

The topics are in own_topics.toml, and the reviews are the model-labelled opinions/*-test.jsonl.
F1 is over the reviews that complain of a topic and those that praise it. Beside the finder stands
a search for the three words, in which a sentence has the sides of all its opinions.
"""

import re
import sys
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from absa_tui.analysis.own_topics import OwnTopic, TopicFinder, terms_in
from absa_tui.answers.search import Search
from absa_tui.pack import BUNDLED, Pack, load_pack
from absa_tui.scores import NEUTRAL_SCORE, NOT_JUDGED, from_sentences
from absa_tui.scoring.scorer import Scorer
from trainer.datasets.example import LabelledOpinion
from trainer.datasets.opinions import LabelledReview, read_labelled_reviews
from trainer.evaluation.opinions import read_whole

TOPICS = tomllib.loads(Path(__file__).with_name("own_topics.toml").read_text("utf-8"))

Verdicts = set[tuple[int, bool]]  # a review, and whether it praises


class Texts(list[str]):
    """All that the finder asks of reviews. A file's reader would tidy the texts."""

    def texts(self, rows: Iterable[int]) -> list[str]:
        return [self[row] for row in rows]


def finder_of(pack: Pack, labelled: Sequence[LabelledReview]) -> TopicFinder:
    scores = from_sentences(read_whole(Scorer(pack), labelled), len(pack.attributes))
    return TopicFinder(Texts(review.text for review in labelled), scores, pack.scheme)


def verdicts(reviews_and_scores: Iterable[tuple[int, int]]) -> Verdicts:
    return {
        (int(review), bool(score > NEUTRAL_SCORE))
        for review, score in reviews_and_scores
        if score not in (NOT_JUDGED, NEUTRAL_SCORE)
    }


def holds(text: str, terms: str) -> bool:
    return any(re.search(rf"\b{re.escape(term)}(e?s)?\b", text) for term in terms_in(terms))


def belongs(opinion: LabelledOpinion, sentence: str, topic: Mapping[str, Any]) -> bool:
    if "codes" in topic:
        return opinion.topic in terms_in(topic["codes"])
    spans = (sentence[slice(*span)] for span in (opinion.target, opinion.words) if span)
    said = " | ".join(spans).lower()
    return holds(said, topic["members"]) and not holds(said, topic.get("but", ""))


def true_verdicts(labelled: Sequence[LabelledReview], topic: Mapping[str, Any]) -> Verdicts:
    return verdicts(
        (row, opinion.score)
        for row, review in enumerate(labelled)
        for sentence in review.sentences
        for opinion in sentence.topics or ()
        if belongs(opinion, sentence.text, topic)
    )


def found_verdicts(finder: TopicFinder, name: str, words: str) -> list[Verdicts]:
    """By the finder, and by a search."""
    opinions, search = finder.scores.opinions, Search(words)
    matched = finder.match(OwnTopic(name, terms_in(words))).opinions
    sentences = finder.sentence_texts(np.arange(len(opinions)))
    searched = [number for number, text in enumerate(sentences) if search.spans(text)]
    return [
        verdicts(zip(opinions.review[some], opinions.score[some], strict=True))
        for some in (matched, searched)
    ]


def counts(found: Verdicts, true: Verdicts) -> tuple[int, int, int]:
    return len(found & true), len(found), len(true)


def f1(both: np.ndarray, found: np.ndarray, true: np.ndarray) -> np.ndarray:
    return 2 * both / np.maximum(found + true, 1)


def main(data: str, packs: str | Path = BUNDLED) -> None:
    results = defaultdict(list)
    for domain, topics in TOPICS.items():
        pack, path = load_pack(Path(packs, domain)), Path(data, "opinions", f"{domain}-test.jsonl")
        attributes = {topic.code: topic.attribute for topic in pack.scheme.topics}
        labelled = read_labelled_reviews(path, domain, attributes)
        finder = finder_of(pack, labelled)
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
