import json

import pytest

from absa_tui.scoring.sides import DISLIKED
from trainer.datasets.categories import Annotation, combine
from trainer.datasets.example import (
    ANYTHING,
    MIXED,
    NEGATIVE,
    NO_VERDICT,
    POSITIVE,
    Example,
    sentence_key,
)
from trainer.datasets.keyed import (
    exact_hash,
    named_in,
    read_keyed,
    read_keyed_opinions,
    sentence_hash,
)
from trainer.datasets.public import read_memd, read_oats
from trainer.datasets.recipe import read_recipe
from trainer.datasets.sets import read_sets
from trainer.datasets.typed import typed_passages
from trainer.datasets.written import parse_sentence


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
    opinions = [Annotation("ROOMS#COMFORT", POSITIVE)]
    opinions += [Annotation("HOTEL#PRICES", POSITIVE), Annotation("FOOD_DRINKS#PRICES", NEGATIVE)]
    states = combine("text", opinions, "hotel").states
    assert states == {"rooms": ANYTHING, "sleep": ANYTHING, "value": MIXED}


def test_keyed_labels_find_their_sentences(tmp_path):
    path = tmp_path / "labels.txt"
    path.write_text(f"{sentence_hash('slow, but tasty')} service=2 food=4\n{'0' * 12} food=1\n")
    (example,) = read_keyed(path, [Example("Other.", {}), Example("Slow  but tasty!", {})])
    assert (example.text, example.dominant) == ("Slow but tasty!", "service")


ATTRIBUTES = {"dish": "food", "speed": "service", "return": "overall"}


def test_keyed_opinions_need_the_very_sentence_on_its_own_side(tmp_path):
    soup, rat = Example("Vile soup.", {}, side=DISLIKED), Example("A rat!", {})
    path = tmp_path / "labels.txt"
    labels = f"{exact_hash(soup)} => dish 1 5-9|0-4 // {'0' * 12} // {exact_hash(rat)} => !pests"
    path.write_text(f"{labels}\n{'1' * 12} => dish 5 |0-4\n")
    corpus = [soup, rat, Example("Vile soup.", {}), Example("A  rat!", {})]
    assert list(named_in(path, corpus)) == [soup, rat]
    ((first, second),) = read_keyed_opinions(path, corpus, ATTRIBUTES)
    assert words(first, first.targets + first.opinions) == ["soup", "Vile"]
    assert (first.side, first.allowed("food")) == (DISLIKED, {1})
    assert (second.text, second.topics, second.incidents) == ("A rat!", (), {"pests"})


def test_opinions_imply_attribute_labels_and_leave_the_rest_open():
    written = "Good soup, vile pie, never again. => return 1 |never again; dish 4 soup|Good"
    example = parse_sentence(f"{written}; dish 1 pie|vile; !illness", ATTRIBUTES)
    assert words(example, example.targets + example.opinions) == [
        *("soup", "pie"),
        *("never again", "Good", "vile"),
    ]
    assert (example.dominant, example.incidents) == ("food", {"illness"})
    assert example.allowed("food") == MIXED
    assert example.allowed("service") == NO_VERDICT
    assert example.allowed("overall") == NO_VERDICT | {1}


def test_typed_passages_are_labelled_by_what_they_say():
    lines = ["The soup was good. => dish 4 soup|good", "Service was bad. => speed 2 Service|bad"]
    source = [(parse_sentence(line, ATTRIBUTES),) for line in lines]
    made = [sentence for one in typed_passages(source, ATTRIBUTES, 400, 0) for sentence in one]
    scores = {}
    for sentence in made:
        for opinion in (one for one in sentence.topics if one.target):
            target = sentence.text[slice(*opinion.target)].lower()
            assert opinion.topic == {"soup": "dish", "service": "speed"}[target]
            said = sentence.text[slice(*opinion.words)] if opinion.words else sentence.text[:4]
            scores.setdefault(said, set()).add(opinion.score)
    expected = {"1/5": {1}, "10/10": {5}, "was n't good": {2}, "Cons": {2}, "Pros": {4}}
    assert {said: scores[said] for said in expected} == expected


@pytest.mark.shared
def test_no_training_sentence_is_in_any_test(data):
    sets = read_sets(read_recipe(), data)
    tested = [example for one in sets for example in one.test]
    tested += [s for one in sets for review in one.test_reviews for s in review.sentences]
    keys = {sentence_key(example.text) for example in tested} - {""}
    assert len(keys) > 17_000
    assert not keys & {sentence_key(s.text) for one in sets for p in one.train for s in p}
