"""The whole recipe in miniature: a tiny teacher, the demo reviews, two domains."""

import json
import string

import pytest
from transformers import BertConfig, BertModel, BertTokenizer

from absa_tui.demo import DEMO_REVIEWS
from absa_tui.scoring.scorer import Scorer
from trainer import reproduction
from trainer.datasets.recipe import read_recipe
from trainer.reproduction import Reproduction

THINGS = {"cafe": {"soup": "food", "waiter": "service"}, "inn": {"bed": "sleep", "lobby": "rooms"}}
VERDICTS = {"superb": 5, "good": 4, "poor": 2, "vile": 1}


@pytest.fixture
def recipe(tmp_path, monkeypatch):
    monkeypatch.setattr(reproduction, "WIDTH", 20)
    letters = [*string.ascii_lowercase, *(f"##{letter}" for letter in string.ascii_lowercase)]
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "the", "was", ".", *letters]
    BertTokenizer({piece: n for n, piece in enumerate(pieces)}).save_pretrained(tmp_path / "bert")
    shape = {"num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    BertModel(BertConfig(vocab_size=len(pieces), hidden_size=24, **shape)).save_pretrained(
        tmp_path / "bert"
    )

    recipe = read_recipe() | {"sets": [], "domains": {}}
    recipe["teacher"] |= {"name": str(tmp_path / "bert"), "passes": 1}
    recipe["base"] |= {"passes": 2, "batch": 8}
    recipe["distillation"] |= {
        "taught": 20,
        "edited": 5,
        "joined": 5,
        "batch": 8,
        "learning_rate": 0.02,
    }
    for domain, things in THINGS.items():
        rows = [
            {
                "text": f"The {thing} was {word}{tail}.",
                "labels": [{"attribute": name, "score": score}],
            }
            for thing, name in things.items()
            for word, score in VERDICTS.items()
            for tail in ("", " today", " again", " for us", " there", " as always", " too", " then")
        ]
        (tmp_path / f"{domain}.jsonl").write_text("\n".join(map(json.dumps, rows)))
        entry = {"name": "made up", "domain": domain, "format": "labels", "credit": "made up"}
        recipe["sets"].append(entry | {"train": [f"{domain}.jsonl"], "validation_share": 0.1})
        attributes = [*things.values(), "overall"]
        recipe["domains"][domain] = {
            "attributes": attributes,
            "reviews": [DEMO_REVIEWS],
            "credit": "-",
        }
    return recipe


def test_a_recipe_gives_a_working_pack_and_a_rerun_trains_nothing(recipe, tmp_path, monkeypatch):
    pack = Reproduction(recipe, tmp_path, tmp_path / "work").pack("inn")
    found = Scorer(pack).score_sentences(["The bed was superb.", "The lobby was vile."])
    said = [
        (pack.attributes[one.mentions[0].attribute], one.mentions[0].score > 3) for one in found
    ]
    assert said == [("sleep", True), ("rooms", False)]

    for name in ("fit_student", "fit_teacher", "label"):
        monkeypatch.setattr(reproduction, name, None)
    again = Reproduction(recipe, tmp_path, tmp_path / "work").pack("inn")
    assert again.models_checksum == pack.models_checksum
