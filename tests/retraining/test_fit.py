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
from trainer.datasets.example import scored
from trainer.retraining import course, curriculum, retrain
from trainer.retraining.outcome import Outcome, measured, share_kept


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    """A third of the rehearsal, on one thread."""
    everything, threads = retrain.rehearsal_sentences, torch.get_num_threads()
    monkeypatch.setattr(retrain, "rehearsal_sentences", lambda *given: everything(*given)[::3])
    monkeypatch.setattr(curriculum, "REHEARSED", 700)
    monkeypatch.setattr(curriculum, "TWINS", 100)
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
    first, second = tmp_path / "first", tmp_path / "second"
    assert train("fit", clinic, "--out", first)[0] == 0
    pack = load_pack(first)
    assert pack.attributes == ("doctors", "parking", "overall")
    assert pack.tables is None
    found = answers(first, ["A wonderful, caring nurse.", "That garage is terrible."])
    assert [list(one) for one in found] == [["doctors"], ["parking"]]
    assert found[0]["doctors"] > 3 > found[1]["parking"]

    def interrupted(*arguments):
        with monkeypatch.context() as patch:
            patch.setattr(retrain, "measured", lambda *_: (_ for _ in ()).throw(KeyboardInterrupt))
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


def test_a_teacher_labels_the_users_reviews(train, clinic, tmp_path, reviews, monkeypatch):
    from transformers import BertConfig, BertModel, BertTokenizer

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "doctor", "nurse", "garage", "parking"]
    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
    teacher, out = tmp_path / "teacher", tmp_path / "mine"
    BertModel(BertConfig(vocab_size=len(words), intermediate_size=8, **sizes)).save_pretrained(
        teacher
    )
    BertTokenizer({word: index for index, word in enumerate(words)}).save_pretrained(teacher)
    taught, with_teacher = [], course.with_teacher

    def watched(teacher, lessons, own, *rest):
        taught.extend([own, with_teacher(teacher, lessons, own, *rest)])
        return taught[-1]

    monkeypatch.setattr(course, "with_teacher", watched)
    assert train("fit", clinic, "--out", out, "--unlabelled", reviews, "--teacher", teacher)[0] == 0
    own, blended = (lesson.targets.states for lesson in taught)
    assert len(own) > 50
    assert not np.allclose(own, blended, atol=0.05)
    assert "doctors" in answers(out, ["The doctor was wonderful."])[0]


def test_options_that_cannot_work_are_refused_at_once(train, clinic, tmp_path):
    for options, fault in [
        (["--out", tmp_path / "p", "--teacher", "any"], "--unlabelled"),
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
    assert "WORSE" in Outcome(20, (1, 20), (right, wrong), 0.99).summary()
    assert "WORSE" in Outcome(3, (0, 3), None, 0.5).summary()
    assert "WORSE" not in Outcome(20, (1, 20), (wrong, right), 0.99).summary()
