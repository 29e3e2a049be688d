"""Unlabelled text: what was written for the project, and a seeded sample of the user's reviews."""

import random
from collections.abc import Iterable, Sequence, Set
from pathlib import Path

import numpy as np

from absa_tui.base.errors import UserError
from absa_tui.demo import DEMO_REVIEWS
from absa_tui.pack import PUNKT, TOKENIZER, Pack
from absa_tui.reviews import Reviews, read_reviews
from absa_tui.scoring.segmenting import Segmenter
from absa_tui.scoring.vocabulary import Vocabulary
from trainer.datasets.example import ANYTHING, Example, Passage, sentence_key
from trainer.datasets.sets import without
from trainer.datasets.written import written_texts
from trainer.distillation.corpus import review_passages

_TRAINER = Path(__file__).parents[1]
_CHARACTERS_A_SENTENCE = 120  # generously, to read enough reviews and not many more
_MOST_CUT, _PHRASES_A_SENTENCE, _LONGEST_PHRASE = 500, 6, 10


def written_passages(pack: Pack, labelled: Set[str], seed: int) -> list[Passage]:
    """In random order. None holds a sentence whose `sentence_key` is in `labelled`."""
    texts = [
        [line]
        for path in sorted(_TRAINER.glob("rehearsal/*.txt"))
        for line in path.read_text("utf-8").splitlines()
    ]
    for path in sorted(_TRAINER.glob("labels/*-written.txt")):  # these have the incidents
        texts += written_texts(path)
    passages = [tuple(Example(text, {}, unlisted=ANYTHING) for text in some) for some in texts]
    demo = read_reviews([DEMO_REVIEWS])
    passages += review_passages(demo, np.arange(len(demo)), _segmenter(pack))
    return _shuffled(without(passages, labelled), seed)


def sample_passages(
    reviews: Reviews, pack: Pack, sentences: int, labelled: Set[str], seed: int
) -> list[Passage]:
    """About so many `sentences`, in random order and without the `labelled`."""
    rows = np.random.default_rng(seed).permutation(np.argsort(reviews.keys))  # for any row order
    characters = np.cumsum(reviews.lengths[rows])
    enough = rows[: np.searchsorted(characters, sentences * _CHARACTERS_A_SENTENCE) + 1]
    passages = without(list(review_passages(reviews, enough, _segmenter(pack))), labelled)
    if not passages:
        raise UserError("The reviews hold no unlabelled sentence in a language of the pack.")
    return _shuffled(passages, seed)


def phrases_of(examples: Sequence[Example], seed: int) -> list[Passage]:
    """Runs of their words. Read alone by a teacher, these show which words carry a label."""
    phrases = []
    for example in examples[:_MOST_CUT]:
        words, chance = example.text.split(), random.Random(f"{seed} {example.text}")
        for _ in range(min(_PHRASES_A_SENTENCE, len(words) // 2)):
            length = chance.randint(2, min(_LONGEST_PHRASE, len(words)))
            start = chance.randint(0, len(words) - length)
            phrases.append(" ".join(words[start : start + length]))
    return [(Example(text, {}, unlisted=ANYTHING),) for text in phrases if sentence_key(text)]


def _segmenter(pack: Pack) -> Segmenter:
    vocabulary = Vocabulary(pack.files[TOKENIZER], pack.manifest.common_words)
    return Segmenter(vocabulary, pack.files[PUNKT], pack.languages)


def _shuffled(passages: Iterable[Passage], seed: int) -> list[Passage]:
    listed = list(passages)
    return [listed[row] for row in np.random.default_rng(seed).permutation(len(listed))]
