"""Unlabelled text: what was written for the project, and a seeded sample of the user's reviews."""

from collections.abc import Iterable, Iterator, Set
from pathlib import Path

import numpy as np

from absa_tui.base.errors import UserError
from absa_tui.demo import DEMO_REVIEWS
from absa_tui.pack import PUNKT, TOKENIZER, Pack
from absa_tui.reviews import Reviews, read_reviews
from absa_tui.scoring.segmenting import Segmenter
from absa_tui.scoring.vocabulary import Vocabulary
from trainer.datasets.example import ANYTHING, Example, Passage, sentence_key
from trainer.datasets.written import written_texts
from trainer.distillation.corpus import review_passages

_TRAINER = Path(__file__).parents[1]
_CHARACTERS_A_SENTENCE = 120  # generously, to read enough reviews and not many more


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
    return _shuffled(_without(passages, labelled), seed)


def sample_passages(
    reviews: Reviews, pack: Pack, sentences: int, labelled: Set[str], seed: int
) -> list[Passage]:
    """About so many English `sentences`, in random order and without the `labelled`."""
    rows = np.random.default_rng(seed).permutation(np.argsort(reviews.keys))  # for any row order
    characters = np.cumsum(reviews.lengths[rows])
    enough = rows[: np.searchsorted(characters, sentences * _CHARACTERS_A_SENTENCE) + 1]
    passages = _shuffled(_without(review_passages(reviews, enough, _segmenter(pack)), labelled), seed)
    if not passages:
        raise UserError("The reviews hold no English sentence that is not labelled already.")
    return passages


def _segmenter(pack: Pack) -> Segmenter:
    vocabulary = Vocabulary(pack.files[TOKENIZER], pack.manifest.common_words)
    return Segmenter(vocabulary, pack.files[PUNKT])


def _without(passages: Iterable[Passage], keys: Set[str]) -> Iterator[Passage]:
    kept = (tuple(s for s in passage if sentence_key(s.text) not in keys) for passage in passages)
    return filter(None, kept)


def _shuffled(passages: Iterable[Passage], seed: int) -> list[Passage]:
    listed = list(passages)
    return [listed[row] for row in np.random.default_rng(seed).permutation(len(listed))]
