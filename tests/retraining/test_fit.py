import numpy as np
import pytest
import torch

from absa_tui import analyse
from absa_tui.analysis.corrections import Correction, CorrectionStore, Label, Swap
from absa_tui.analysis.identity import ReviewIdentity
from absa_tui.command.cli import main as absa_tui
from absa_tui.demo import DEMO_REVIEWS
from absa_tui.pack import load_pack
from absa_tui.scoring.scorer import Scorer
from trainer.commands import fit
from trainer.datasets.example import scored
from trainer.retraining import retrain
from trainer.retraining.comparing import measured, share_kept
from trainer.retraining.outcome import CrossValidation, Outcome


@pytest.fixture(autouse=True)
def quick(monkeypatch, tmp_path):
    """Less rehearsal and fewer folds, on one thread, as where the hub cannot be reached."""
    threads = torch.get_num_threads()
    monkeypatch.setattr(retrain, "MOST_WRITTEN", 400)
    monkeypatch.setattr(retrain, "FOLDS", 2)
    monkeypatch.setattr(fit, "TEACHER", str(tmp_path / "no" / "teacher"))
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)


@pytest.fixture
def reviews(tmp_path):
    lines = DEMO_REVIEWS.read_text("utf-8").splitlines()
    (tmp_path / "reviews.csv").write_text("\n".join(lines[:41]), "utf-8")
    return tmp_path / "reviews.csv"


def answers(folder, texts):
    pack = load_pack(folder)
    sentences = Scorer(pack).score_sentences(texts)
    return [{pack.attributes[m.attribute]: m.score for m in one.mentions} for one in sentences]


def test_three_corrections_from_the_app_are_learned(train, tmp_path, reviews):
    old = load_pack("restaurant")
    corrected = {
        "The valet lost our keys.": {"location": 1},
        "- They let the dog sit with us.": {"ambiance": 5, "service": 4},
        "My uncle loved the pasta in Rome.": {},
    }
    assert answers("restaurant", list(corrected)) != list(corrected.values())
    for key, (text, labels) in enumerate(corrected.items()):
        review, labelled = ReviewIdentity(key, None), tuple(map(Label, labels, labels.values()))
        made = Correction(review, 0, text, labelled, None, old.name, old.attributes)
        CorrectionStore().swap(Swap(None, made))
    exported, out = tmp_path / "corrections.csv", tmp_path / "mine"
    with pytest.raises(SystemExit):
        absa_tui([str(reviews), "--table", "corrections", "--out", str(exported)])

    status, printed, _ = train("fit", exported, "--from", "restaurant", "--out", out)
    assert status == 0
    assert "3 now come out as labelled" in printed
    assert "WORSE" not in printed
    assert answers(out, list(corrected)) == list(corrected.values())
    before, after = (analyse(reviews, model=model).reviews for model in (old.folder, out))
    moves = [
        a["predicted"]["food"] - b["predicted"]["food"] for a, b in zip(after, before, strict=True)
    ]
    assert np.abs(moves).mean() < 0.15
    assert load_pack(out).tables == old.tables

    status, _, said = train("fit", exported, "--from", "restaurant", "--out", out)
    assert status == 2
    assert "--overwrite" in said


def test_a_sheet_of_one_new_attribute(train, sheet, about, tmp_path, reviews):
    rows = about("drinks", "wine beer coffee cocktail margarita tea vodka drink", 4)
    out = tmp_path / "mine"
    status, printed, said = train("fit", sheet(rows), "--from", "restaurant", "--out", out)
    assert status == 0
    assert "cannot show false alarms" in printed
    assert "borrowed" in said

    wines = ["Such delicious wines!", "They pour an awful beer.", "Great cocktails all night."]
    others = ["The steak was wonderful.", "Our waiter was terrible.", "Best pizza in town!"]
    assert ["drinks" in found for found in answers(out, wines + others)] == [True] * 3 + [False] * 3
    pack = load_pack(out)
    (sentence,) = Scorer(pack).score_sentences([wines[1]])
    (mention,) = (m for m in sentence.mentions if pack.attributes[m.attribute] == "drinks")
    assert mention.score < 3
    assert [wines[1][start:end] for start, end in sentence.targets(mention.attribute)] == ["beer"]
    result = analyse(reviews, model=out)
    assert share_kept(load_pack("restaurant"), pack, [s["text"] for s in result.sentences]) > 0.9
    rated = [row for row in result.ratings if row["attribute"] == "drinks"]
    assert rated
    assert all(row["borrowed"] and 1 <= row["corrected"] <= 5 for row in rated)


def test_a_new_domain_resumes_to_the_same_pack(train, clinic, tmp_path, monkeypatch, home):
    monkeypatch.chdir(tmp_path)
    first, second = tmp_path / "hotel", tmp_path / "second"
    status, printed, said = train("fit", clinic, "--out", "hotel")
    assert status == 0
    assert "--model ./hotel --out ./hotel" in said  # not the bundled pack
    assert "your labels alone" in said
    assert printed.endswith("The pack is ready: every attribute reaches an F1 of 0.5.\n")
    pack = load_pack(first)
    assert pack.attributes == ("doctors", "parking", "overall")
    assert pack.tables is None
    found = answers(first, ["A wonderful, caring nurse.", "That garage is terrible."])
    assert [list(one) for one in found] == [["doctors"], ["parking"]]
    assert found[0]["doctors"] > 3 > found[1]["parking"]

    def interrupted(*arguments):
        with monkeypatch.context() as patch:
            patch.setattr(retrain, "missed", lambda *_: (_ for _ in ()).throw(KeyboardInterrupt))
            status, _, said = train("fit", clinic, "--out", second, *arguments)
        assert status == 130
        assert said.endswith("The same command resumes.\n")
        assert not second.exists()
        return said

    interrupted("--seed", 1)
    assert "Resuming" not in interrupted()
    assert "Resuming" in train("fit", clinic, "--out", second)[2]
    assert load_pack(second).checksums == pack.checksums
    assert not list(home.rglob("*.pt"))


def test_a_teacher_and_the_users_reviews_are_learned_from(train, clinic, tmp_path, reviews):
    from transformers import BertConfig, BertModel, BertTokenizer

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "doctor", "nurse", "garage", "parking"]
    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
    teacher, out = tmp_path / "teacher", tmp_path / "mine"
    BertModel(BertConfig(vocab_size=len(words), intermediate_size=8, **sizes)).save_pretrained(
        teacher
    )
    BertTokenizer({word: index for index, word in enumerate(words)}).save_pretrained(teacher)
    checksums = set()
    for options in ([], ["--unlabelled", reviews], ["--teacher", teacher]):
        assert train("fit", clinic, "--out", out, "--overwrite", *options)[0] == 0
        assert "doctors" in answers(out, ["The doctor was wonderful."])[0]
        checksums.add(load_pack(out).models_checksum)
    assert len(checksums) == 3


def test_what_is_not_learned_is_said_and_marked(train, sheet, about, tmp_path, reviews):
    unrelated = ["It rained.", "Bring a coat!", "My aunt came too.", "Who knows why?", "Room 12."]
    rows = about("doctors", "doctor nurse surgeon") + about("parking", "garage parking lot")
    others = ["We went on a Tuesday.", "It snowed.", "Bring a hat!", "My uncle came too."]
    rows += [(text, "", "") for text in (*others, "Who knows how?", "Room 14.")]
    labels, out = sheet([*rows, *((text, "recline", 3) for text in unrelated)]), tmp_path / "mine"
    status, printed, _ = train("fit", labels, "--out", out)
    assert status == 0
    assert printed.endswith("recline is not learned: label about 30 more.\n")
    assert load_pack(out).scheme.unlearned == ["recline"]
    assert any("not learned recline" in note for note in analyse(reviews, model=out).summary.notes)


def test_seed_words_find_what_no_label_shows(train, sheet, about, tmp_path):
    rows = about("doctors", "doctor nurse surgeon") + about("extras", "magazine")
    found = {}
    for name, options in {"plain": [], "seeded": ["--words", "extras=aquarium, fountain"]}.items():
        assert train("fit", sheet(rows), "--out", tmp_path / name, *options)[0] == 0
        found[name] = "extras" in answers(tmp_path / name, ["There is an aquarium."])[0]
    assert found == {"plain": False, "seeded": True}


def test_labels_may_name_topics_and_incidents(train, tmp_path):
    labels, out = tmp_path / "labels.csv", tmp_path / "mine"
    texts = ["The gravy had been left on the pass.", "My coat was not on its hook any more."]
    labels.write_text(
        "text,attribute,score,topic,incident\n"
        f"{texts[0]},food,2,temperature,\n{texts[1]},,,,theft\n"
    )

    def read(pack):
        food, coat = Scorer(pack).score_sentences(texts)
        topics = [pack.scheme.topics[opinion.topic].code for opinion in food.opinions]
        kinds = [pack.scheme.incidents[incident.kind].code for incident in coat.incidents]
        return "temperature" in topics, kinds == ["theft"]

    assert read(load_pack("restaurant")) != (True, True)
    assert train("fit", labels, "--from", "restaurant", "--out", out)[0] == 0
    assert read(load_pack(out)) == (True, True)


def test_options_that_cannot_work_are_refused_at_once(train, clinic, tmp_path):
    for options, fault in [
        (["--out", tmp_path / "p", "--teacher", tmp_path / "no" / "such"], "Cannot load"),
        (["--out", tmp_path / "p", "--words", "wards=bed"], "Name one of: doctors, parking"),
        (["--out", tmp_path], "is not a model pack"),
        (["--out", clinic / "p"], "Cannot write"),
        (["--out", tmp_path / "p", "--from", tmp_path / "none"], "is not a model pack"),
    ]:
        status, _, said = train("fit", clinic, *options)
        assert status == 2
        assert fault in said


def test_a_worse_pack_is_called_worse():
    pack, text = load_pack("restaurant"), "The waiter was rude."
    right, wrong = (
        measured(pack, [scored(text, {name: 1})], pack.attributes) for name in ("service", "food")
    )
    assert "WORSE" in Outcome(20, (1, 20), CrossValidation(right, wrong, {}), 0.99).summary()
    assert "WORSE" in Outcome(3, (0, 3), None, 0.5).summary()
    assert "WORSE" not in Outcome(20, (1, 20), CrossValidation(wrong, right, {}), 0.99).summary()
