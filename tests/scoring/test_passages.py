from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from absa_tui.scoring.passages import PASSAGE_WORDS, cut_passages
from absa_tui.scoring.spelling import Speller
from absa_tui.scoring.splitting import LONGEST_SENTENCE

REVIEWS = st.lists(st.lists(st.integers(1, LONGEST_SENTENCE), max_size=20), max_size=6)


def cut(reviews):
    lengths = [length for review in reviews for length in review]
    sizes = np.array([len(review) for review in reviews], np.int64)
    edges = cut_passages(np.array(lengths, np.int64), sizes).first_sentences.tolist()
    return [lengths[first:last] for first, last in pairwise(edges)]


@given(REVIEWS)
def test_a_review_is_cut_whole_into_short_passages_whatever_stands_beside_it(reviews):
    passages = cut(reviews)
    assert passages == [passage for review in reviews for passage in cut([review])]
    assert [n for passage in passages for n in passage] == [n for one in reviews for n in one]
    assert all(0 < sum(passage) <= PASSAGE_WORDS + LONGEST_SENTENCE for passage in passages)


def test_a_long_review_is_cut_evenly_and_a_short_one_not_at_all():
    assert cut([[20] * 6, [20] * 8]) == [[20] * 6, [20] * 4, [20] * 4]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("goooood", ["good"]),
        ("terible", ["terrible"]),
        ("servise", ["service"]),
        ("freindly", ["friendly"]),
        ("servce", ["service"]),
        ("neveragain", ["never", "again"]),
        ("sogoodservice", ["so", "good", "service"]),
        ("clive", []),
        ("unfriendly", []),
        ("goof", []),
    ],
)
def test_an_unknown_word_is_respelled_only_when_a_common_one_is_near(typed, meant):
    common = [
        "good",
        "service",
        "never",
        "again",
        "so",
        "live",
        "god",
        "terrible",
        "friendly",
        "un",
    ]
    assert Speller(common).respell(typed, 4) == meant
