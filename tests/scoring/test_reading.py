"""Cases that other tools get wrong, through the bundled restaurant pack."""

import csv

import numpy as np
import pytest

from absa_tui.demo import DEMO_REVIEWS
from absa_tui.scoring.batching import in_batches


def mentions(scorer, text):
    """Attribute -> score, target words, opinion words, over all the text's sentences."""
    found = {}
    for sentence in next(scorer.score_reviews([text]).by_review()):
        own = text[sentence.start : sentence.end]
        for mention in sentence.mentions:
            places = sentence.targets(mention.attribute), sentence.opinion_words(mention.attribute)
            spans = ([own[a:b] for a, b in some] for some in places)
            found[scorer.pack.attributes[mention.attribute]] = (mention.score, *spans)
    return found


def test_highlights_are_whole_words_after_symbols_and_curly_quotes(scorer):
    score, targets, opinions = mentions(
        scorer, "** SO GOOD ** the chef’s gnocchi doesn’t disappoint 😍"
    )["food"]
    assert score >= 4
    assert targets in (["gnocchi"], ["chef’s gnocchi"])
    assert opinions
    whole = {"SO", "GOOD", "doesn’t", "disappoint", "😍"}
    assert {word for phrase in opinions for word in phrase.split()} <= whole


@pytest.mark.parametrize("lead", ["", "😍😍 ", "“Wow” — ", "👨‍👩‍👧 ", "*** ", "Cafe\u0301: "])
def test_what_stands_before_a_highlight_does_not_shift_it(scorer, lead):
    _, targets, opinions = mentions(scorer, f"{lead}the crème brûlée was delicious")["food"]
    assert "crème brûlée" in targets
    assert "delicious" in opinions


@pytest.mark.parametrize(
    ("text", "praised", "blamed"),
    [
        ("The pizza was great but the waiter was rude", "food", "service"),
        ("The waiter was rude but the pizza was great", "food", "service"),
        ("The waiter was great but the pizza was awful", "service", "food"),
    ],
)
def test_each_opinion_goes_to_its_own_attribute(scorer, text, praised, blamed):
    found = mentions(scorer, text)
    assert set(found) == {praised, blamed}
    assert found[praised][0] >= 4
    assert found[blamed][0] in (1, 2)
    assert found[praised][2] == ["great"]


def test_the_same_noun_twice_is_marked_twice(scorer):
    text = "My pizza was delicious but her pizza was burnt"
    assert mentions(scorer, text)["food"][1:] == (["pizza", "pizza"], ["delicious", "burnt"])


def test_a_complaint_after_900_words_without_punctuation_is_found(scorer):
    text = "we walked down the street and talked about our day " * 90 + "the waiter was very rude"
    assert mentions(scorer, text)["service"][0] in (1, 2)


def test_bad_food_says_nothing_of_price(scorer):
    found = mentions(scorer, "The steak was awful")
    assert list(found) == ["food"]
    assert found["food"][0] in (1, 2)


def test_a_mention_without_a_verdict_is_not_judged(scorer):
    assert mentions(scorer, "I had the salmon")["food"][0] == 0


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Meh.", "en"),
        ("Bueno tacos!", "es"),
        ("pad thai, tom yum, khao soi, larb gai", "en"),
        ("Awsome resturant", "en"),
        ("👍", "en"),
        ("La comida es muy buena", "es"),
        ("Das Zimmer war sauber, was will man mehr", "de"),
        ("Excellent restaurant, service rapide et personnel agréable", "fr"),
        ("这家餐厅很好吃", "zh"),
    ],
)
def test_only_the_packs_languages_are_scored(scorer, text, language):
    read = scorer.score_reviews([text]).reviews
    assert read.language[0].decode() == language
    assert read.is_scored[0] == (language != "zh")


def test_output_is_the_same_alone_in_any_batch_and_on_any_threads(scorer):
    with DEMO_REVIEWS.open(encoding="utf-8") as file:
        texts = [row["text"] for row in csv.DictReader(file)]
    together = scorer.read(texts)
    firsts = together.scores.sentences.firsts
    for row in range(0, len(texts), 9):
        alone = scorer.read([texts[row]])
        own = together.chances.levels[firsts[row] : firsts[row + 1]]
        assert np.array_equal(alone.chances.levels, own)
        assert alone.scores == together.scores.take(np.array([row]))

    def work(rows):
        return list(scorer.score_reviews([texts[row] for row in rows]).by_review())

    lengths, backwards = np.array([len(text) for text in texts]), np.arange(len(texts))[::-1]
    threaded = [review for _, part in in_batches(work, backwards, lengths, 3) for review in part]
    assert threaded[::-1] == list(together.scores.by_review())
