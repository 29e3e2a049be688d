import numpy as np
import pytest

from absa_tui.base.errors import UserError
from absa_tui.pack import BUNDLED
from trainer.baselines.bundled import choose_pack
from trainer.baselines.network import NetworkSettings
from trainer.baselines.sentences import sweep, trained
from trainer.baselines.sentences.measures import measure
from trainer.baselines.sentences.task import in_paper_form, training_set
from trainer.datasets.example import ANYTHING, NEGATIVE, Example, scored

TRAINED = ["svm", "naive-bayes", "logistic", "cnn", "lstm", "cnn-lstm"]


def test_every_trained_method_learns_a_small_task(run, labels):
    rows, printed = run("compare", *labels, "--epochs", 12)
    assert [row["method"] for row in rows] == [*TRAINED, "bundled"]
    for row in rows[:-1]:
        assert row["attribute_accuracy"] >= 0.95, row["method"]
        assert row["sentiment_accuracy"] >= 0.95, row["method"]
        assert row["training_sentences"] == 200
        assert row["implied_accuracy"] is None
    assert "Skipping lexicon" in printed


@pytest.mark.parametrize("method", ["cnn", "lstm", "cnn-lstm"])
def test_networks_read_the_order_of_words(method):
    pairs = {"good but poor": {"food": 2}, "poor but good": {"price": 4}}
    train = in_paper_form([scored(text, scores) for text, scores in pairs.items()] * 16)
    assert trained.fit(method, train, NetworkSettings(25))(list(pairs)) == (
        ["food", "price"],
        [2, 4],
    )


def test_pretrained_vectors_carry_over_to_unseen_words():
    first, second = np.random.default_rng(0).normal(size=(2, 20)).astype(np.float32)
    vectors = {"soup": first, "broth": first, "bill": second, "tab": second}
    train = in_paper_form([scored("soup", {"food": 5}), scored("bill", {"price": 1})] * 16)
    classify = trained.fit("cnn", train, NetworkSettings(10, vectors=vectors))
    assert classify(["tab", "broth"]) == (["price", "food"], [1, 5])
    assert len(classify(["", "?!", "soup " * 500])[0]) == 3


def test_a_seed_decides_the_result(run, labels):
    def figures(seed):
        [row], _ = run("compare", *labels, "--method", "lstm", "--epochs", 1, "--seed", seed)
        return row["attribute_accuracy"], row["sentiment_accuracy"]

    assert figures(1) == figures(1) != figures(2)


def test_labels_take_the_papers_form():
    sentences = in_paper_form(
        [
            scored("Rude host, fine soup", {"service": 1, "food": 4}),
            scored("I had soup", {"food": 0}),
            scored("Never again", {"overall": 1}),
            scored("It rained", {}),
            Example("Steep", {"location": ANYTHING, "price": NEGATIVE}),
        ]
    )
    forms = [(one.attribute, set(one.scores)) for one in sentences]
    assert forms == [("service", {1}), ("food", {3}), ("", {1}), ("", set()), ("price", {1, 2})]
    assert sentences[-1].score == 2


def test_measures_match_a_count_by_hand():
    test = in_paper_form(
        [
            scored("Fine soup", {"food": 4}),
            scored("We fetched our own forks", {"service": 2}, ("implied",)),
            scored("word " * 21, {"food": 3}, ("contrastive",)),
            scored("Never again", {"overall": 1}),
        ]
    )
    figures = measure(test, ["food", "food", "", ""], [4, 2, 5, 5])
    names = ["attribute", "sentiment", "simple", "implied", "scattered", "contrastive"]
    assert [figures[f"{name}_accuracy"] for name in names] == [0.5, 0.6667, 1, 1, 0, 0]
    assert figures["attribute_interval"] == [0.15, 0.85]  # Wilson's, for 2 of 4


def test_test_sentences_are_never_trained_on():
    labelled = in_paper_form([scored("FINE soup!", {"food": 4}), scored("Steep", {"price": 2})])
    test = in_paper_form([scored("Fine soup", {"food": 4})])
    assert [one.text for one in training_set(labelled, test, None, 0)] == ["Steep"]
    with pytest.raises(UserError, match="also in the test file"):
        training_set(labelled, labelled, None, 0)


def test_bundled_is_scored_in_the_same_form(run, labels, write_labels):
    rows = [
        ("The pizza was absolutely delicious!", {"food": 5}),
        ("Our waiter was the rudest I have ever met.", {"service": 1}),
        ("I ordered the salmon.", {"food": 0}),
        ("We will definitely be back!", {"overall": 5}),
    ]
    test = write_labels("plain.jsonl", rows)
    [row], _ = run("compare", labels[0], "--test", test, "--method", "bundled")
    assert (row["attribute_accuracy"], row["training_seconds"]) == (1, None)
    assert row["sentiment_accuracy"] > 0.6


def test_the_pack_is_chosen_by_attributes_and_then_by_text():
    stay, meal = ["Our hotel room and bed were fine"], ["The pizza and the waiter were fine"]
    assert choose_pack(None, ["price"], stay).name == "restaurant"
    assert choose_pack(None, ["service"], stay).name == "hotel"
    assert choose_pack(None, ["service"], meal).name == "restaurant"
    with pytest.raises(UserError, match="does not score price"):
        choose_pack(BUNDLED / "hotel", ["price"], meal)


def test_labels_of_another_domain_are_compared_without_a_pack(run, write_labels):
    rows = [(f"{name} {n}", {name: 1 + n % 5}) for name in ("screen", "battery") for n in range(6)]
    files = write_labels("a.jsonl", rows[1:]), "--test", write_labels("b.jsonl", rows[:1])
    found, printed = run("compare", *files, "--epochs", 1)
    assert [row["method"] for row in found] == TRAINED
    assert "No bundled pack scores all of battery, screen" in printed


@pytest.mark.parametrize(
    ("options", "out", "message"),
    [
        (["--method", "lexicon"], "rows.json", "--lexicon"),
        (["--embeddings", "absent.txt"], "rows.json", "Cannot read absent.txt"),
        ([], "rows.csv", "must end in .json"),
        ([], "absent/rows.json", "no folder"),
    ],
)
def test_mistakes_are_named(run, labels, options, out, message):
    with pytest.raises(UserError, match=message):
        run("compare", *labels, *options, out=out)


def test_one_score_is_too_little_to_learn_from():
    train = in_paper_form([scored("soup", {"food": 4}), scored("bill", {"price": 4})])
    with pytest.raises(UserError, match="two different scores"):
        trained.fit("svm", train, NetworkSettings())


def test_the_sweep_changes_one_setting_at_a_time(run, labels, tmp_path, monkeypatch):
    monkeypatch.setattr(sweep, "EPOCHS", (1, 10))
    (tmp_path / "glove.txt").write_text("soup 1 0 0\nbill 0 1 0\n")
    options = "--embeddings", tmp_path / "glove.txt", "--plot", tmp_path / "sweep.svg"
    seen, fit = [], trained.fit
    monkeypatch.setattr(trained, "fit", lambda *given: seen.append(given) or fit(*given))
    rows, _ = run("sweep", *labels, *options, "--sentences", 160, "--epochs", 1)

    values = [row["value"] for row in rows]
    assert values[:3] == ["learned 100", "learned 300", "glove.txt"]
    assert values[3:] == [
        "1",
        "2",
        "3",
        "1,2",
        "1,2,3",
        "1,2,3,4",
        "1,2,3,4,5",
        20,
        40,
        80,
        160,
        1,
        10,
    ]
    assert [len(settings.vectors) for _, _, settings, _ in seen[:4]] == [0, 0, 2, 2]
    assert [shapes[1].widths for *_, shapes in seen[3:6]] == [(1,), (2,), (3,)]
    assert [len(train) for _, train, *_ in seen[-4:]] == [20, 40, 80, 160]
    assert rows[-1]["training_attribute_accuracy"] > rows[-2]["training_attribute_accuracy"]
    assert "Filter widths" in (tmp_path / "sweep.svg").read_text()
