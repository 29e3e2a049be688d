import pytest

from absa_tui.scores import Mention, Opinion, Sentence
from trainer.datasets.example import ANYTHING, NEGATIVE, NO_VERDICT, Example, Span, scored
from trainer.evaluation.measures import measure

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
