"""The columns and the copying, against the plain objects that they were made from."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from absa_tui.scores import Incident, Opinion, Sentence, assemble, from_sentences

ATTRIBUTES = 3

confidences = st.integers(0, 1000).map(lambda thousandths: thousandths / 1000)
places = st.none() | st.tuples(st.integers(0, 9), st.integers(10, 60_000))
opinions = st.builds(
    Opinion, st.integers(0, 300), st.integers(0, 2), st.integers(0, 5), confidences, places, places
)
sentences = st.builds(
    Sentence.from_opinions,
    st.integers(0, 99),
    st.integers(100, 100_000),
    st.lists(opinions, max_size=3),
    st.lists(st.builds(Incident, st.integers(0, 7), confidences), max_size=2),
)
inputs = st.lists(st.lists(sentences, max_size=3), min_size=1, max_size=5)


@given(inputs)
def test_columns_and_objects_say_what_was_put_in(reviews):
    scores = from_sentences(reviews, ATTRIBUTES)
    assert list(scores.by_review()) == reviews
    flat = [(row, sentence) for row, review in enumerate(reviews) for sentence in review]
    backwards = [*reversed(range(len(flat)))] * 2
    assert scores.sentences_at(backwards) == [flat[index][1] for index in backwards]
    columns = scores.opinions
    assert list(zip(columns.review, columns.sentence, columns.topic, strict=True)) == [
        (row, index, opinion.topic)
        for index, (row, sentence) in enumerate(flat)
        for opinion in sentence.opinions
    ]
    assert np.isnan(scores.reviews.predicted[:, 0]).tolist() == [not review for review in reviews]


@given(inputs, st.randoms(use_true_random=False))
def test_batches_in_any_order_assemble_to_the_whole(reviews, random):
    whole = from_sentences(reviews, ATTRIBUTES)
    order = np.array(random.sample(range(len(reviews)), len(reviews)))
    parts = [(rows, whole.take(rows)) for rows in np.array_split(order, 2)]
    assert assemble(parts, len(reviews), ATTRIBUTES) == whole


@given(inputs, inputs)
def test_replacing_some_reviews_leaves_the_rest(reviews, others):
    rows = np.arange(0, len(reviews), 2)[: len(others)]
    patch = from_sentences(others[: len(rows)], ATTRIBUTES)
    replaced = from_sentences(reviews, ATTRIBUTES).replacing(rows, patch)
    expected = list(reviews)
    for row, review in zip(rows, others, strict=False):
        expected[row] = review
    assert list(replaced.by_review()) == expected
