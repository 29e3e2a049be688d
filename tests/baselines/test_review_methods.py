import sys

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from absa_tui.base.errors import UserError
from absa_tui.reviews import ReadOptions
from trainer.baselines.parsing import Parse
from trainer.baselines.readers import Recursive
from trainer.baselines.reviews.dataset import read_with_titles, split_reviews
from trainer.baselines.reviews.measures import measure
from trainer.baselines.reviews.trees import Forest, binarise
from trainer.baselines.tokens import WordIndex

EVERY = ["overall", "value", "location", "service", "cleanliness"]


@pytest.mark.parametrize(
    ("method", "epochs", "categories"),
    [
        *((method, 8, EVERY[:1]) for method in ("recursive", "recurrent", "lstm", "title-lstm")),
        *((method, 28, EVERY) for method in ("multitask-recursive", "multitask-lstm")),
    ],
)
def test_every_network_learns_a_small_task(
    run, rated, write_reviews, plain_parser, method, epochs, categories
):
    rows, _ = run("compare-reviews", write_reviews(rated), "--method", method, "--epochs", epochs)
    assert [row["category"] for row in rows] == categories
    assert min(row["accuracy"] for row in rows) > 0.85


def test_the_baseline_gives_each_categorys_commonest_rating(run, rated, write_reviews):
    reviews = write_reviews([row | {"true_value": 6 - row["true_value"]} for row in rated])
    rows, _ = run("compare-reviews", reviews, "--method", "commonest")
    given = [np.flatnonzero(np.sum(row["confusion"], 0)).item() + 1 for row in rows]
    assert given == [5, 1, 5, 5, 5]


def test_the_title_method_reads_only_titles(run, rated, write_reviews):
    reviews = write_reviews([row | {"title": f"Stay {n}"} for n, row in enumerate(rated)])
    [row], _ = run("compare-reviews", reviews, "--method", "title-lstm", "--epochs", 4)
    assert np.count_nonzero(np.sum(row["confusion"], 0)) == 1


def test_bundled_tells_praise_from_blame(run, write_reviews):
    texts = {
        5: "What a wonderful hotel! The staff were amazing and our room was perfect. Night {}.",
        1: "The worst hotel ever. The room was filthy and the staff were so rude. Night {}.",
    }
    rows = [
        {"business": f"Hotel {n}", "stars": stars, "text": text.format(n)}
        for n in range(8)
        for stars, text in texts.items()
    ]
    [row], _ = run("compare-reviews", write_reviews(rows), "--method", "bundled")
    assert row["rmse"] <= 1


def test_methods_that_lack_something_are_skipped_unless_named(
    run, rated, write_reviews, monkeypatch
):
    monkeypatch.setitem(sys.modules, "spacy", None)
    reviews = write_reviews([{k: v for k, v in row.items() if k != "title"} for row in rated[:48]])
    rows, printed = run("compare-reviews", reviews, "--epochs", 1)
    ran = {row["method"] for row in rows}
    assert ran == {"commonest", "recurrent", "lstm", "multitask-lstm", "bundled"}
    assert "Skipping title-lstm" in printed
    with pytest.raises(UserError, match=r"Cannot run recursive\. spaCy"):
        run("compare-reviews", reviews, "--method", "recursive")


def test_reviews_are_filtered_and_split_by_business(rated, write_reviews):
    rated[0]["text"] = "long " * 200
    rated[1]["true_value"], rated[2]["true_service"] = "", -1
    for row in rated[5:17]:
        row["title"], row["text"] = "", "No title\n" + row["text"]
    rated[3] = rated[4] | {"business": "Hotel 3", "text": rated[4]["text"].upper()}
    split = split_reviews(*read_with_titles([write_reviews(rated)], ReadOptions()), [], None, 0)
    train, test = ({review.business for review in part} for part in (split.train, split.test))
    assert (len(train), len(test), train & test) == (9, 3, set())
    assert len(split.train) + len(split.test) == len(rated) - 4
    by_text = {f"{row['title']}\n{row['text']}".strip().lower(): row for row in rated}
    for review in split.test:
        row = by_text[review.text.lower()]
        assert review.ratings == (row["stars"], *(row[f"true_{name}"] for name in EVERY[1:]))
        assert review.title == row["title"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"business": "Only one"}, "needs two businesses"),
        ({"true_value": 9}, "from 1 to 5"),
    ],
)
def test_unusable_reviews_are_named(rated, write_reviews, change, message):
    path = write_reviews([row | change for row in rated[:24]])
    with pytest.raises(UserError, match=message):
        split_reviews(*read_with_titles([path], ReadOptions()), [], None, 0)


def test_measures_match_scikit_learn():
    truth, predicted = np.random.default_rng(0).integers(1, 6, (2, 400))
    figures = measure(truth, predicted, np.zeros(400, int))
    assert figures["accuracy"] == pytest.approx(metrics.accuracy_score(truth, predicted))
    assert figures["rmse"] == round(metrics.root_mean_squared_error(truth, predicted), 4)
    assert figures["confusion"] == metrics.confusion_matrix(truth, predicted).tolist()
    share, (low, high) = figures["accuracy"], figures["accuracy_interval"]
    assert high - low == pytest.approx(2 * 1.96 * (share * (1 - share) / 400) ** 0.5, rel=0.1)


def test_intervals_widen_when_a_business_errs_as_one():
    businesses = np.arange(400) // 40
    low, high = measure(np.full(400, 5), 4 + businesses % 2, businesses)["accuracy_interval"]
    assert low < 0.3 < 0.7 < high


def bracket(words, heads):
    nodes = list(words)
    for left, right in binarise(heads):
        nodes.append(f"({nodes[left]} {nodes[right]})")
    return nodes[-1]


def test_a_parse_is_binarised_around_its_heads():
    words = ["the", "room", "was", "very", "dirty", "never", "again"]
    tree = "(((the room) (was (very dirty))) (never again))"
    assert bracket(words, [1, 2, 2, 4, 2, 6, 6]) == tree
    assert bracket(["x"] * 3000, [*range(1, 3000), 2999]).count("x") == 3000


@given(st.lists(st.lists(st.integers(0, 99), min_size=1, max_size=9), min_size=1, max_size=4))
def test_batched_trees_match_plain_recursion(draws):
    parses = [
        Parse([str(n) for n in draw], [], [n % (place + 1) for place, n in enumerate(draw)])
        for draw in draws
    ]
    vocabulary = WordIndex([], map(str, range(100)))
    embedding, reader = torch.nn.Embedding(len(vocabulary), 4), Recursive(4)
    words, *structure = Forest(parses, vocabulary).batch(np.arange(len(parses)))
    for parse, root in zip(parses, reader(embedding(words), *structure), strict=True):
        nodes = list(reader.leaf(embedding(torch.from_numpy(vocabulary.encode(parse.words)))))
        for left, right in binarise(parse.heads):
            nodes.append(reader.join(torch.cat([nodes[left], nodes[right]])).tanh())
        assert len(nodes) == 2 * len(parse.words) - 1
        torch.testing.assert_close(root, nodes[-1])
