"""The whole recipe in miniature: a tiny teacher, invented labels and reviews, two domains."""

import csv
import json
import string

import pytest
from transformers import BertConfig, BertModel, BertTokenizer

from absa_tui.scoring.scorer import Scorer
from trainer import reproduction
from trainer.datasets.example import sentence_key
from trainer.datasets.keyed import sentence_hash
from trainer.datasets.recipe import read_recipe
from trainer.distillation import teaching
from trainer.fitting.objectives import passages_in
from trainer.languages import stages as language_stages
from trainer.reproduction import Reproduction

THINGS = {"cafe": {"soup": "food", "waiter": "service"}, "inn": {"bed": "sleep", "lobby": "rooms"}}
VERDICTS = {"superb": 5, "good": 4, "poor": 2, "vile": 1}
TAILS = ("", " today", " again", " for us", " there", " as always", " too", " then")
SPANISH = {"soup": "caldo", "waiter": "camarero", "bed": "colchon", "lobby": "vestibulo"}
SPANISH |= {"superb": "estupendo", "good": "bueno", "poor": "malo", "vile": "pesimo"}
TESTED = "The {} was good this week."


def labelled_review(domain, business, thing, word, tail):
    text = f"The {thing} was {word}{tail}."
    spans = [[text.index(part), text.index(part) + len(part)] for part in (thing, word)]
    opinion = {"topic": thing, "score": VERDICTS[word], "target": spans[0], "opinion": spans[1]}
    sentence = {"start": 0, "end": len(text), "opinions": [opinion], "incidents": []}
    review = {"domain": domain, "business": business, "text": text, "sentences": [sentence]}
    return json.dumps(review | {"liked": None, "disliked": None})


def write_domain(folder, domain, things):
    """Its reviews and its keyed labels both hold a test sentence, in other spelling."""
    cases = [(thing, word, tail) for thing in things for word in VERDICTS for tail in TAILS]
    train = [labelled_review(domain, "Alder", *case) for case in cases]
    test = [labelled_review(domain, "Birch", thing, "good", " this week") for thing in things]
    (folder / f"{domain}-train.jsonl").write_text(
        "\n".join([*train, *test]).replace("Birch", "Ash")
    )
    (folder / f"{domain}-test.jsonl").write_text("\n".join(test))

    leak, other = TESTED.format(next(iter(things))).upper(), "We came by bus and left by train."
    texts = [f"The {thing} was {word}{tail}, and that is the truth." for thing, word, tail in cases]
    rows = [("Alder", text, 1 + row % 5) for row, text in enumerate([*texts, f"{other} {leak}"])]
    with (folder / f"{domain}.csv").open("w", newline="") as file:
        held_out = ("Birch", "The porter was kind and the garden was green.", 2)
        csv.writer(file).writerows([("business", "text", "stars"), *rows, held_out])
    (folder / f"{domain}.txt").write_text("".join(f"{sentence_hash(t)}\n" for t in (leak, other)))


def write_spanish(folder):
    """Labelled lines for each domain, and the same sentences as unlabelled reviews."""
    rows = []
    for domain, things in THINGS.items():
        cases = [(SPANISH[t], SPANISH[w], t, VERDICTS[w]) for t in things for w in VERDICTS]
        texts = [f"El {thing} era {word}." for thing, word, *_ in cases]
        labels = [f"{topic} {score} {thing}|{word}" for thing, word, topic, score in cases]
        lines = map(" => ".join, zip(texts, labels, strict=True))
        (folder / f"{domain}-es.txt").write_text("\n".join(lines))
        rows += [(domain, f"{text} El local es nuevo.", 3, "es", domain) for text in texts]
    with (folder / "others.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("business", "text", "stars", "language", "domain"), *rows])


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    letters = [*string.ascii_lowercase, *(f"##{letter}" for letter in string.ascii_lowercase)]
    words = ["the", "was", ".", *VERDICTS, *(thing for own in THINGS.values() for thing in own)]
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words, *letters]
    BertTokenizer({piece: n for n, piece in enumerate(pieces)}).save_pretrained(folder / "bert")
    shape = {"num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    BertModel(BertConfig(vocab_size=len(pieces), hidden_size=24, **shape)).save_pretrained(
        folder / "bert"
    )
    topics = ["domain\tattribute\ttopic\tname"]
    for domain, things in THINGS.items():
        write_domain(folder, domain, things)
        for code, attribute in (things | {"overall": "overall"}).items():
            topics.append(f"{domain}\t{attribute}\t{code}\t{code.title()}")
    write_spanish(folder)
    (folder / "topics.tsv").write_text("\n".join(topics))
    return folder


@pytest.fixture
def recipe(data):
    recipe = read_recipe() | {"sets": [], "domains": {}, "topics": "topics.tsv", "width": 20}
    schedule = {"passes": 6, "learning_rate": 0.02, "batch_words": 128}
    recipe["vocabulary"]["name"] = str(data / "bert")
    recipe["teacher"] |= {"name": str(data / "bert"), "layers": 1}
    recipe["teacher"]["schedule"] = schedule | {"learning_rate": 0.003}
    recipe["base"] = {"typed": 10, "schedule": schedule}
    recipe["teaching"]["doubtful"]["words"] = 100
    recipe["teaching"]["surprising"]["sentences"] = 5
    recipe["student"] = {"schedule": schedule}
    recipe["finishing"]["schedule"] = schedule | {"passes": 1, "learning_rate": 0.003}
    recipe["joint"] |= {"runs": 2, "schedule": recipe["finishing"]["schedule"]}
    languages = recipe["languages"]
    languages |= {"reviews": "others.csv", "sets": []}
    languages["teacher"] |= recipe["teacher"] | {"shares": {"made up": 1, "es": 8}}
    languages["student"] = {
        "shares": {"labels": 8, "taught": 1},
        "schedule": schedule | {"learning_rate": 0.1},
    }
    languages["finishing"]["schedule"] = recipe["finishing"]["schedule"]
    for domain, things in THINGS.items():
        entry = {"name": "made up", "domain": domain, "credit": "made up", "teacher_share": 1}
        files = {"train": [f"{domain}-train.jsonl"], "test": [f"{domain}-test.jsonl"]}
        recipe["sets"].append(entry | files | {"format": "reviews"})
        recipe["sets"].append(entry | {"format": "keyed", "train": [str(data / f"{domain}.txt")]})
        written = {"format": "written", "train": [str(data / f"{domain}-{{language}}.txt")]}
        languages["sets"].append(entry | written | {"languages": ["es"], "name": "es"})
        attributes = [*things.values(), "overall"]
        reviews = [f"{domain}.csv"]
        recipe["domains"][domain] = {"attributes": attributes, "reviews": reviews, "credit": "-"}
    return recipe


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    return tmp_path_factory.mktemp("work")


def test_a_recipe_gives_a_working_pack_and_a_rerun_trains_only_what_changed(
    recipe, data, work, monkeypatch
):
    pack = Reproduction(recipe, data, work).pack("inn")
    found = Scorer(pack).score_sentences(
        ["The bed was superb.", "The lobby was vile.", "El colchon era pesimo."]
    )
    said = [(pack.scheme.topics[s.opinions[0].topic].code, s.opinions[0].score > 3) for s in found]
    assert said == [("bed", True), ("lobby", False), ("bed", False)]

    fitted = []
    for stages in (reproduction, language_stages):
        monkeypatch.setattr(stages, "fit", lambda network, *_: fitted.append(type(network)))
    monkeypatch.setattr(teaching, "teacher_vectors", None)
    assert Reproduction(recipe, data, work).pack("inn").models_checksum == pack.models_checksum
    assert not fitted

    recipe["languages"]["student"]["shares"]["labels"] += 1
    assert Reproduction(recipe, data, work).pack("inn").models_checksum != pack.models_checksum
    assert fitted == [reproduction.Student] * 4

    recipe["student"] = {"schedule": recipe["student"]["schedule"] | {"passes": 1}}
    changed = Reproduction(recipe, data, work)
    assert not list(work.glob(f"{changed.keys['finishing']}-*"))
    assert not list(work.glob(f"{changed.languages.keys['student']}-*"))
    assert list(work.glob(f"{changed.keys['taught']}-*"))


def test_no_stage_learns_from_a_test_sentence_or_a_held_out_business(recipe, data, work):
    materials = Reproduction(recipe, data, work).materials
    passages = passages_in(materials.teacher_sets()) + passages_in(materials.student_sets({}))
    unlabelled = [passage for domain in THINGS for passage in materials.unlabelled(domain, 100)]
    for some in (passages, unlabelled):
        keys = {sentence_key(sentence.text) for passage in some for sentence in passage}
        assert sentence_key("We came by bus and left by train.") in keys
        assert not keys & {sentence_key(TESTED.format(thing)) for thing in ("soup", "bed")}
        assert not any("porter" in key for key in keys)
