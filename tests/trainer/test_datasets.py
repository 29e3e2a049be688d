import json

import pytest

from trainer.datasets.categories import Opinion, combine
from trainer.datasets.example import ANYTHING, MIXED, NEGATIVE, POSITIVE, sentence_key
from trainer.datasets.keyed import read_keyed, sentence_hash
from trainer.datasets.public import read_memd, read_oats
from trainer.datasets.recipe import read_recipe, read_sets


def words(example, spans):
    return [example.text[span.start : span.end] for span in spans]


def test_tokenised_text_is_retyped_and_its_spans_follow(tmp_path):
    quad = {"category": "Food#Quality", "sentiment": "NEG"}
    quad |= {"aspect": {"from": 4, "to": 5}, "opinion": {"from": 6, "to": 8}}
    path = tmp_path / "memd.json"
    path.write_text(
        json.dumps([{"raw_words": "Sadly , Al 's soup is n't hot .", "quadruples": [quad]}])
    )
    (example,) = read_memd(path, "restaurant")
    assert example.text == "Sadly, Al's soup isn't hot."
    assert words(example, example.targets + example.opinions) == ["soup", "n't hot"]
    assert example.states == {"food": NEGATIVE}


def test_oats_skips_unlabelled_reviews_and_mends_offsets(tmp_path):
    path = tmp_path / "oats.xml"
    path.write_text("""<Reviews>
      <Review><sentence><text>Never labelled .</text></sentence></Review>
      <Review><sentence><text>Well , kind staff .</text>
        <Opinion category="SERVICE#GENERAL" polarity="Positive" target="staff" target_from="3"
                 opinion_phrase="kind" opinion_phrase_from="0"/></sentence></Review></Reviews>""")
    (example,) = read_oats(path, "hotel")
    assert words(example, example.targets + example.opinions) == ["staff", "kind"]


def test_categories_that_do_not_map_are_left_open():
    opinions = [Opinion("ROOMS#COMFORT", POSITIVE)]
    opinions += [Opinion("HOTEL#PRICES", POSITIVE), Opinion("FOOD_DRINKS#PRICES", NEGATIVE)]
    states = combine("text", opinions, "hotel").states
    assert states == {"rooms": ANYTHING, "sleep": ANYTHING, "value": MIXED}


def test_keyed_labels_find_their_sentences(tmp_path):
    path = tmp_path / "labels.txt"
    path.write_text(f"{sentence_hash('slow, but tasty')} service=2 food=4\n{'0' * 12} food=1\n")
    (example,) = read_keyed(path, ["Other.", "Slow but tasty!"])
    assert (example.text, example.dominant) == ("Slow but tasty!", "service")


@pytest.mark.shared
def test_no_training_sentence_is_in_any_test(data):
    sets = read_sets(read_recipe(), data)
    tested = {sentence_key(example.text) for one in sets for example in one.test}
    trained = {sentence_key(example.text) for one in sets for example in one.train + one.validation}
    assert len(tested) > 6000
    assert not tested & trained
