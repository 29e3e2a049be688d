"""A seeded sample of the sentences in the user's reviews."""

from collections.abc import Set

import numpy as np

from absa_tui.base.errors import UserError
from absa_tui.pack import PUNKT, TOKENIZER, Pack
from absa_tui.reviews import Reviews
from trainer.distillation.corpus import distinct, english_sentences

POOL = 50_000  # sentences that are ranked, to be taught or suggested
WORDS = range(3, 61)  # fewer say little, and more are seldom one sentence
_CHARACTERS_A_SENTENCE = 120  # generously, to read enough reviews and not many more


def sample_sentences(
    reviews: Reviews, pack: Pack, most: int, seed: int, excluded: Set[str]
) -> list[str]:
    """Distinct English sentences in random order, none with its `sentence_key` in `excluded`."""
    random = np.random.default_rng(seed)
    rows = random.permutation(np.argsort(reviews.keys))  # the same in any row order
    enough = np.searchsorted(np.cumsum(reviews.lengths[rows]), most * _CHARACTERS_A_SENTENCE) + 1
    found = english_sentences(reviews, rows[:enough], pack.files[TOKENIZER], pack.files[PUNKT])
    sentences = distinct((text for text in found if len(text.split()) in WORDS), excluded)
    if not sentences:
        raise UserError("The reviews hold no English sentence that is not labelled already.")
    return [sentences[row] for row in random.permutation(len(sentences))[:most].tolist()]
