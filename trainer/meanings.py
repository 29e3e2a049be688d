"""The table of word meanings that finds a user's own topics."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from absa_tui.base.errors import UserError
from absa_tui.base.storage import replacing
from absa_tui.pack.meanings import MEANINGS, Meanings, topic_key, unit, words_in
from absa_tui.scoring.models import batches_by_length

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
WIDTH = 128
_LABELS = ("opinions/hotel-train.jsonl", "opinions/restaurant-train.jsonl")
_LEAST_IN_SPANS, _LEAST_IN_REVIEWS = 2, 8  # uses of a word, of which either will do


def write_meanings(data: Path, packs: Path) -> None:
    """From the data folder, into the folder of the bundled packs."""
    try:
        lines = [line for name in _LABELS for line in (data / name).read_bytes().splitlines()]
    except OSError as error:
        raise UserError(f"Cannot read {error.filename}: {error.strerror}.") from error
    reviews = list(map(json.loads, lines))
    (packs / MEANINGS).parent.mkdir(parents=True, exist_ok=True)
    with replacing(packs / MEANINGS) as partial:
        partial.write_bytes(learn_meanings(reviews).to_bytes())


def learn_meanings(reviews: Sequence[dict[str, Any]]) -> Meanings:
    by_topic: dict[str, Counter[str]] = defaultdict(Counter)
    opinions = Counter[str]()
    for topic, said in _opinions(reviews):
        by_topic[topic].update(said)
        opinions[topic] += 1
    in_spans = sum(by_topic.values(), Counter[str]())
    in_reviews = Counter(word for review in reviews for word in set(words_in(review["text"])))
    words = sorted(
        word
        for word in in_reviews
        if word.isalpha() and len(word) > 1
        if in_spans[word] >= _LEAST_IN_SPANS or in_reviews[word] >= _LEAST_IN_REVIEWS
    )
    usage = {
        topic: np.array([counts[word] / opinions[topic] for word in words], np.float32)
        for topic, counts in sorted(by_topic.items())
    }
    return Meanings(words, _principal_parts(_encode(words)), usage)


def _opinions(reviews: Sequence[dict[str, Any]]) -> Iterator[tuple[str, set[str]]]:
    """The topic of each, and the words of its spans."""
    for review in reviews:
        for sentence in review["sentences"]:
            text = review["text"][sentence["start"] : sentence["end"]]
            for opinion in sentence["opinions"]:
                spans = (
                    text[slice(*opinion[role])] for role in ("target", "opinion") if opinion[role]
                )
                yield (
                    topic_key(opinion["attribute"], opinion["topic"]),
                    set(words_in(" ".join(spans))),
                )


def _encode(words: list[str]) -> NDArray[np.float32]:
    """Each word as a sentence of its own."""
    from transformers import AutoModel, AutoTokenizer  # seconds to import

    tokens = AutoTokenizer.from_pretrained(ENCODER)(words)["input_ids"]
    model = AutoModel.from_pretrained(ENCODER).eval()
    vectors = np.empty((len(words), model.config.hidden_size), np.float32)
    with torch.inference_mode():
        for rows in batches_by_length(np.arange(len(words)), np.array(list(map(len, tokens)))):
            states = model(torch.tensor([tokens[row] for row in rows])).last_hidden_state
            vectors[rows] = states.mean(1).numpy()
    return unit(vectors)


def _principal_parts(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    centred = vectors - vectors.mean(0)
    return unit(centred @ np.linalg.eigh(centred.T @ centred).eigenvectors[:, -WIDTH:])
