import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from absa_tui.scoring.splitting import LONGEST_SENTENCE
from absa_tui.scoring.words import find_words

PIECES = ["The food", "was", "great", "rude", "waiter", "café", "e\u0301", "😍", "👨‍👩‍👧", "’", "'"]
PIECES += [" ", " ", ".", "...", "!", "\n", "\r\n", "**", "$12.50", "p.m.", "(", ")", "•", "\x1b"]
review_texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=40).map("".join)


def split(scorer, text):
    (sentences,) = scorer.score_reviews([text]).by_review()
    return [text[sentence.start : sentence.end] for sentence in sentences]


@pytest.mark.parametrize(
    "marked",
    [
        "Great food.|Terrible service",
        "We paid $12.50 at 9 p.m. on St. Mark's Pl. and left.",
        "$12.50 at 9 p.m. on St. Mark's Pl.",
        "It was 9 p.m.| The food was cold.",
        "meh...|won't return",
        "The food was... ok.",
        "Pros:|\n- good fries|\n- nice staff|\r\n1. cheap|\n2. loud",
        "• good fries| • rude staff",
        "Loved it! :)| See www.example.com for the menu.",
        'Dr. Smith said "go."| We did.',
        "The (amazing!) view was free.| I give it a 5.| Go!",
        "We waited 30 min.| Food was cold.",
        "This is a line in a text file that an editor wrapped at some\ncolumn, and it goes on.",
    ],
)
def test_text_is_split_as_a_reader_would(scorer, marked):
    assert split(scorer, marked.replace("|", "")) == [part.strip() for part in marked.split("|")]


def test_a_run_on_text_is_cut_but_nothing_is_lost(scorer):
    text = " ".join(["and then we walked along the street for a while"] * 90)
    sentences = split(scorer, text)
    assert " ".join(sentences) == text
    assert max(len(sentence.split()) for sentence in sentences) <= LONGEST_SENTENCE


@given(st.text("ab1 '.!-\n", max_size=30))
def test_words_equal_a_regular_expression(text):
    words = find_words([text])
    expected = [m.span() for m in re.finditer(r"\w+(?:'\w+)*|(\S)\1*", text)]
    assert list(zip(words.starts, words.ends, strict=True)) == expected


@given(st.lists(review_texts, min_size=1, max_size=4))
def test_offsets_hold_for_any_text(scorer, texts):
    scores = scorer.score_reviews(texts)
    for text, language, sentences in zip(
        texts, scores.reviews.language, scores.by_review(), strict=True
    ):
        end, outside = 0, ""
        for sentence in sentences:
            assert end <= sentence.start < sentence.end <= len(text)
            outside, end = outside + text[end : sentence.start], sentence.end
            own = text[sentence.start : sentence.end]
            for first, last in sentence.targets() + sentence.opinion_words():
                assert 0 <= first < last <= len(own)
                assert own[first:last] == own[first:last].strip(" \n*.!()•")
        if language in (b"en", b"es", b"fr", b"de", b"it", b"pt"):
            assert not any(map(str.isalnum, outside + text[end:]))


@given(st.lists(review_texts, min_size=2, max_size=4))
def test_a_text_is_split_the_same_beside_any_other(scorer, texts):
    alone = [next(scorer.score_reviews([text]).by_review()) for text in texts]
    assert list(scorer.score_reviews(texts).by_review()) == alone
