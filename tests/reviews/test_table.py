import gc
import hashlib
import io
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from absa_tui.reviews import workspace
from absa_tui.reviews.store import strings
from tests.reviews.looking import read, texts, values


def test_text_is_title_body_and_sides(write):
    rows = [
        ["title", "text", "pros", "cons", "rating"],
        ["Nice", "We slept &amp; ate", "", "", 4],
        ["We had a...", "We had a good time ", "", "", 4],
        ["", "", " Breakfast ", "No Negative", 5],
        ["😀 Hm", "", "No Positive", "Breakfast", 2],
        ["", " ", "", "nan", 3],
        ["", "N/A", "", "", ""],
    ]
    reviews = read(write("a.csv", rows))
    assert texts(reviews) == [
        "Nice\nWe slept & ate",
        "We had a good time ",
        "Breakfast",
        "😀 Hm\nBreakfast",
    ]
    assert reviews.liked.tolist() == [[0, 0], [0, 0], [0, 9], [0, 0]]
    assert reviews.disliked.tolist() == [[0, 0], [0, 0], [0, 0], [5, 14]]
    assert reviews.summary.set_aside == {"rating without text": 1, "no text": 1}
    assert (reviews.rating_only.stars.tolist(), reviews.rating_only.business.tolist()) == ([3], [0])


PART = st.just("") | st.text("aé😀 \n,", max_size=8).map(lambda s: f"x{s}y")


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(PART, PART, PART), max_size=8))
def test_side_ranges_cut_out_their_columns(write, rows):
    rows = [("Hello", "Bed", "Noise"), *filter(any, rows)]
    reviews = read(write("a.csv", [("review_title", "liked", "disliked"), *rows]))
    found = zip(texts(reviews), reviews.liked, reviews.disliked, strict=True)
    assert [(t[slice(*a)], t[slice(*b)]) for t, a, b in found] == [row[1:] for row in rows]


def test_the_key_is_the_start_of_the_md5_of_the_text(write):
    reviews = read(write("a.csv", "text\nCrêpes\n"))
    digest = hashlib.md5("Crêpes".encode()).digest()
    assert reviews.keys.tolist() == [int.from_bytes(digest[:8], "little")]


def test_ids_are_unique_and_survive_new_rows(write):
    rows = [["k1", "One"], ["k1", "Two"], ["", "Same"], ["", "Same"]]
    ids = read(write("a.csv", [["review_id", "text"], *rows])).ids(np.arange(4))
    assert ids[0] == "k1" and len(set(ids)) == 4
    later = read(write("a.csv", [["review_id", "text"], ["", "New"], *rows]))
    assert later.ids([4, 3, 2, 1]) == ids[::-1]


def test_search_is_literal_and_ignores_case(write):
    reviews = read(write("a.csv", [["text"], ["CRÊPE (hot)"], ["it's 100%"], ["a.c"], ["abc"]]))
    found = [
        reviews.search(terms).tolist() for terms in (["crêpe (h"], ["'s", "A.C"], ["%"], [""], [])
    ]
    assert found == [[0], [1, 2], [1], [], []]


LETTERS = st.sampled_from(["aAb @`", "aA", "aéÉ’", "арРßs"])


@settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_search_agrees_with_python(monkeypatch, data):
    monkeypatch.setattr(strings, "BLOCK", 40)
    letters = data.draw(LETTERS)
    held = data.draw(st.lists(st.text(letters, max_size=30), max_size=8))
    pieces = [text[at:][:size] for text in held for at in (0, 1, 6) for size in (4, 5, 11)]
    term = st.text(letters, max_size=6) | st.sampled_from(["", *pieces]).map(str.swapcase)
    terms = data.draw(st.lists(term, max_size=5))
    stored = strings.Strings(io.BytesIO())
    stored.extend([text.encode() for text in held])

    def holds(text, term):  # "ss" finds "ß" only beside a term that needs the full folding
        return term.lower() in text.lower(), term.casefold() in text.casefold()

    for text, found in zip(held, stored.holding(terms), strict=True):
        answers = [holds(text, term) for term in terms if term]
        assert any(map(all, answers)) <= found <= any(map(any, answers))


def test_a_large_input_is_staged_on_disk_and_reads_the_same(write, monkeypatch):
    monkeypatch.setattr(workspace, "IN_MEMORY", 0)
    reviews = read(write("a.csv", "text,city\nFish &amp; chips,Ayr\nFine,Leith\n"))
    assert texts(reviews) == ["Fish & chips", "Fine"]
    assert values(reviews.column("city")) == ["Ayr", "Leith"]


def test_texts_in_any_order_from_many_threads(write):
    reviews = read(write("a.csv", [["text"], *([f"Visit {n}"] for n in range(5000))]))
    picks = [np.random.default_rng(n).integers(0, 5000, 30 * n) for n in range(8)] + [
        np.arange(5000)
    ]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(reviews.texts, picks)) == [
            [f"Visit {n}" for n in rows] for rows in picks
        ]


@pytest.mark.skipif(os.name == "nt", reason="permissions and kill -9 are POSIX")
def test_the_temporary_folder_is_private_and_goes_even_after_a_kill(write, tmp_path, monkeypatch):
    path, temporary = write("a.csv", "text\nFish &amp; chips\n"), tmp_path / "temporary"
    temporary.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    living = read(path)
    (own,) = temporary.iterdir()
    assert own.stat().st_mode & 0o077 == 0
    script = """if True:
        import os, sys
        from absa_tui.reviews import read_reviews
        reviews = read_reviews(sys.argv[1:])
        print({"pandas", "pyarrow"} & set(sys.modules), flush=True)
        os.kill(os.getpid(), 9)"""
    environment = os.environ | {"TMPDIR": str(temporary)}
    killed = subprocess.run(
        [sys.executable, "-c", script, path], env=environment, capture_output=True
    )
    assert killed.stdout == b"set()\n" and len(list(temporary.iterdir())) == 2
    read(path).close()
    assert list(temporary.iterdir()) == [own] and texts(living) == ["Fish & chips"]
    del living
    gc.collect()
    assert not list(temporary.iterdir())
