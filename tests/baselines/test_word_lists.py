"""The lexicon method, the sheet that it is made from, and files of word vectors."""

import csv
import sys

import pytest

from absa_tui.base.errors import UserError
from trainer.baselines.embeddings import read_vectors
from trainer.baselines.methods import UnavailableError
from trainer.baselines.parsing import Parse, load_parser
from trainer.baselines.sentences.lexicon import read_lexicon
from trainer.baselines.sentences.vocabulary import find_candidates


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    ("text", "attribute", "score"),
    [
        ("The WAITER brought soup and pasta.", "food", 3),
        ("Waiter: superb. Soup: good.", "service", 5),
        ("Poor soup, dreadful pasta", "food", 1),
        ("Superb, superb, poor", "", 4),
        ("The soup was not good", "food", 2),
        ("Friday, Friday, Friday soup", "food", 3),
        ("", "", 3),
    ],
)
def test_the_lexicon_follows_table_1(write, text, attribute, score):
    nouns = "word,Type of Word,Attribute Class\nsoup,A,Food\npasta,A,Food\nwaiter,A,service\n"
    opinions = "word,sentiment_five\nsuperb,5\ngood,4\nnot good,2\npoor,2\ndreadful,1\n"
    lists = [write("a.csv", nouns + "friday,A,Context\n ,,\n"), write("s.csv", opinions)]
    assert read_lexicon(lists, ["food", "service"])([text]) == ([attribute], [score])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("term,score\ngood,4\n", "with the columns word"),
        ("word,attribute,score\nsoup,food,\ngood,,9\n", "line 3: the score must be"),
        ("word,attribute,score\nsoup,food,\n", "No word in the lists has a score"),
        ("word,attribute,score\nbed,sleep,4\n", "one of the labels' attributes"),
    ],
)
def test_a_faulty_word_list_is_named(write, text, message):
    with pytest.raises(UserError, match=message):
        read_lexicon([write("list.csv", text)], ["food"])


@pytest.mark.parametrize(("encoding", "mark"), [("cp1252", ";"), ("utf-16", "\t"), ("utf-8", ",")])
def test_a_list_is_read_as_spreadsheets_save_it(tmp_path, encoding, mark):
    text = "Word,Attribute,Score\r\nhotel,food,\r\npurée,food,\r\ngood,,4\r\n"
    (tmp_path / "list.csv").write_bytes(text.replace(",", mark).encode(encoding))
    lexicon = read_lexicon([tmp_path / "list.csv"], ["food"])
    assert lexicon(["Good purée", "Hotel"]) == (["food", "food"], [4, 3])


@pytest.mark.shared
def test_the_authors_lists_are_read(data):
    lists = sorted((data / "public" / "chakraborty-lexicons").glob("*.csv"))
    lexicon = read_lexicon(lists, ["food", "service"])
    assert lexicon(["The chicken was phenomenal"]) == (["food"], [5])


def test_candidates_are_sorted_by_part_of_speech():
    def parse(tagged):
        words, tags = zip(*(pair.split("/") for pair in tagged.split()), strict=True)
        return Parse(list(words), list(tags), [])

    usual = parse("the/DET wine/NOUN list/NOUN impressed/VERB ,/PUNCT very/ADV =1+1/NOUN")
    found = find_candidates([usual, usual, parse("list/VERB rare/ADJ")], fewest=2)
    assert found == [
        ("list", "noun", "attribute", 3),
        ("wine", "noun", "attribute", 2),
        ("wine list", "noun phrase", "attribute", 2),
        ("impressed", "verb", "either", 2),
        ("very", "adverb", "sentiment", 2),
    ]


def test_a_filled_in_sheet_is_a_lexicon(run, plain_parser, write_reviews, write_labels):
    texts = ["The soup was superb.", "We walked in, and the waiter was poor."]
    reviews = write_reviews([{"text": f"{text} {n}"} for text in texts for n in range(5)])
    sheet, _ = run("vocabulary", reviews, out="sheet.csv")
    rows = list(csv.DictReader(sheet.read_text("utf-8-sig").splitlines()))
    assert [row["word"] for row in rows] == ["soup", "waiter", "walked", "poor", "superb"]

    rows[0]["attribute"], rows[1]["attribute"] = "food", "Service"
    rows[3]["score"], rows[4]["score"] = 2, 5
    with sheet.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
    with pytest.raises(UserError, match="--overwrite"):
        run("vocabulary", reviews, out="sheet.csv")

    train = write_labels("train.jsonl", [("Other", {})])
    test = write_labels("test.jsonl", [(texts[0], {"food": 5}), (texts[1], {"service": 2})])
    [row], _ = run("compare", train, "--test", test, "--method", "lexicon", "--lexicon", sheet)
    assert row["attribute_accuracy"] == row["sentiment_accuracy"] == 1


def test_a_missing_parser_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    with pytest.raises(UnavailableError, match="the `parse` extra"):
        load_parser(trees=False)


def test_spacy_tags_and_parses():
    pytest.importorskip("en_core_web_sm")
    [tagged], [tree] = (load_parser(trees=t)(["The room\n was dirty."]) for t in (False, True))
    assert tagged.tags == ["DET", "NOUN", "AUX", "ADJ", "PUNCT"]
    assert tree.heads == [1, 2, 2, 2, 2]


@pytest.mark.parametrize("header", ["", "6 2\n"], ids=["GloVe", "word2vec"])
def test_word_vectors_are_read(write, header):
    lines = "the 9 9 \nSoup 0 0\nsoup 1 -2e-1\nSOUP 0 0\nParis 3 4\nat home 5 6\n\n"
    vectors = read_vectors(write("v.txt", header + lines), ["soup", "paris", "at", "absent"])
    assert {word: list(vector) for word, vector in vectors.items()} == {
        "soup": pytest.approx([1, -0.2]),
        "paris": [3, 4],
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("the 1 2\nsoup 1\n", "line 2"),
        ("soup 1 nan\n", "line 1"),
        ("2 300\nthe \x00\x01\x02 \x03\n", "not a binary"),
        ("the 1 2\n", "none of the words"),
    ],
)
def test_faulty_vectors_are_named(write, text, message):
    with pytest.raises(UserError, match=message):
        read_vectors(write("v.txt", text), ["soup"])
