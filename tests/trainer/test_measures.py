import pytest

from absa_tui.pack import IncidentKind, Scheme, Topic
from absa_tui.scores import Incident, Mention, Opinion, Sentence
from trainer.datasets.example import ANYTHING, NEGATIVE, NO_VERDICT, Example, Span, scored
from trainer.datasets.labels import read_test_labels
from trainer.datasets.opinions import LabelledReview
from trainer.datasets.written import parse_sentence
from trainer.evaluation.measures import measure
from trainer.evaluation.opinions import Tally, is_trusted, measure_incidents, measure_opinions

NAMES = ("food", "service", "overall")


def found(*mentions, targets=()):
    return Sentence(
        0,
        9,
        [Mention(NAMES.index(a), s, s, c) for a, s, c in mentions],
        [Opinion(0, 0, 3, target=span) for span in targets],
    )


def test_measures_equal_a_count_by_hand():
    examples = [
        scored("a", {"food": 5, "service": 2}, ("contrastive",)),
        scored("b", {"food": 0}),
        scored("c", {"overall": 4}),
        scored("d", {"service": 1}),
    ]
    sentences = [
        found(("service", 2, 0.95), ("food", 4, 0.55)),
        found(("food", 3, 0.55)),
        found(),
        found(("food", 1, 0.25)),
    ]
    measures = measure(examples, sentences, NAMES)
    assert measures.dominant_accuracy == 2 / 4
    assert measures.attribute_f1 == 2 * 3 / (4 + 4)
    assert measures.f1_by_attribute == {"food": 4 / 5, "service": 2 / 3}
    assert measures.score_accuracy == 2 / 3
    assert measures.score_accuracy_by_type["contrastive"] == 1 / 2
    assert measures.confusion[4][3] == measures.confusion[2][2] == measures.confusion[1][1] == 1
    assert measures.calibration_error == pytest.approx((0.05 + 2 * 0.55 + 0.25) / 4)
    assert measures.target_f1 is None


def test_a_public_set_is_not_asked_what_it_leaves_open():
    states = {"food": NEGATIVE, "service": ANYTHING}
    example = Example("cold soup", states, NO_VERDICT, targets=(Span(5, 9), Span(20, 24)))
    sentence = found(("food", 1, 0.9), ("service", 5, 0.9), targets=[(0, 6)])
    measures = measure([example], [sentence], NAMES)
    assert (measures.judged_f1, measures.polarity_accuracy) == (1, 1)
    assert measures.target_f1 == pytest.approx(2 / 3)
    assert measures.dominant_accuracy is measures.score_accuracy is None


def test_a_sheet_of_one_attribute_is_not_asked_about_the_others(tmp_path):
    sheet = tmp_path / "food.csv"
    sheet.write_text("text,attribute,score\nCold soup and a rude waiter,food,2\nA rude waiter,,\n")
    sentences = [found(("service", 1, 0.9), ("food", 2, 0.9)), found(("service", 1, 0.9))]
    measures = measure(read_test_labels(sheet, NAMES), sentences, NAMES)
    assert (measures.attribute_f1, measures.score_accuracy, measures.dominant_accuracy) == (1, 1, 1)


def test_measures_of_whole_reviews_equal_a_count_by_hand():
    attributes = {"dish": "food", "speed": "service", "return": "overall"}
    kinds = (IncidentKind("pests", "Pests"), IncidentKind("theft", "Theft"))
    scheme = Scheme(NAMES, tuple(Topic(t, t, a) for t, a in attributes.items()), kinds)
    written = [
        "Cold soup, slow too. => dish 2 soup|Cold; speed 2 |slow; return 1 |too; !pests",
        "Fine soup. => dish 4 soup|Fine",
    ]
    reviews = [
        LabelledReview("Alder", "", None, None, (0,), (parse_sentence(line, attributes),))
        for line in written
    ]
    first = [Opinion(0, 0, 1, 0.8, (5, 9), (11, 15)), Opinion(1, 1, 4, 0.6, None, (11, 15))]
    read = [
        [Sentence.from_opinions(0, 20, first, [Incident(1)])],
        [Sentence.from_opinions(0, 10, [Opinion(0, 0, 4, 0.6, None, (0, 4))], [Incident(0)])],
    ]
    measures = measure_opinions(reviews, read, scheme)
    assert (measures.complaints, measures.praise) == (Tally(2, 1, 1), Tally(1, 2, 1))
    assert measures.by_topic["return"][0] == Tally(1, 0, 0)
    assert (measures.wrong_side, measures.target_overlap) == (1 / 3, 1 / 2)
    assert measures.words_overlap == 2 / 3
    assert measures.calibration_error == pytest.approx((0.8 + 0.2) / 3)
    incidents = measure_incidents(reviews, read, scheme)
    assert (incidents.any_kind, incidents.of_kind) == (Tally(1, 2, 1), Tally(1, 2, 0))


def test_one_lucky_case_does_not_make_a_topic_trusted():
    assert not is_trusted(Tally(1, 1, 1), Tally(0, 0, 0))
    assert not is_trusted(Tally(30, 20, 10), Tally(5, 5, 4))
    assert is_trusted(Tally(30, 30, 22), Tally(0, 0, 0))
