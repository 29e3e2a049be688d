import numpy as np
import pytest
import torch

from absa_tui.pack import PUNKT, TOKENIZER, Manifest, Scheme, load_pack
from absa_tui.scoring.format1.models import SentenceModels
from absa_tui.scoring.scorer import Scorer
from absa_tui.scoring.vocabulary import Vocabulary
from absa_tui.scoring.words import find_words
from trainer.datasets.example import ANYTHING, POSITIVE, Example, Span, scored
from trainer.distillation.counter_examples import joined
from trainer.distillation.soft_labels import soft_targets
from trainer.fitting import loop
from trainer.fitting.lessons import Schedule, fit_student, labelled_lesson
from trainer.fitting.targets import from_examples, loss
from trainer.networks.student import OFFSETS, Student, student_inputs
from trainer.packing.onnx_models import export_student, load_student, pack_of

PACK = load_pack("restaurant")
VOCABULARY = Vocabulary(PACK.files[TOKENIZER])
NAMES = ("food", "service", "overall")
EXAMPLES = [
    scored(f"The {thing} was {word}.", {attribute: score})
    for thing, attribute in [("soup", "food"), ("steak", "food"), ("waiter", "service")]
    for word, score in [("superb", 5), ("good", 4), ("poor", 2), ("vile", 1)]
]


def logits_of(pack, texts):
    segments = Scorer(pack).segmenter.segment(texts)
    return SentenceModels(pack).run(segments.pieces, segments.lengths)


def small_student():
    torch.manual_seed(0)
    return Student(VOCABULARY.tokenizer.get_vocab_size(), len(NAMES), width=20)


def fit(student, checkpoint, passes):
    lessons = [labelled_lesson(EXAMPLES, NAMES)]
    fit_student(student, PACK.files[TOKENIZER], lessons, Schedule(passes, 0.02, 6), checkpoint)
    return student


def test_a_student_learns_and_its_quantized_pack_says_the_same(tmp_path):
    student = fit(small_student(), tmp_path / "run.pt", 60)
    manifest = Manifest("small", Scheme.of_attributes(NAMES), dict.fromkeys(NAMES, 0.5))
    scorer = Scorer(pack_of(student, manifest, PACK.files[TOKENIZER], PACK.files[PUNKT]))
    texts = [example.text for example in EXAMPLES]
    for example, sentence in zip(EXAMPLES, scorer.score_sentences(texts), strict=True):
        assert {NAMES[m.attribute]: {m.score} for m in sentence.mentions} == example.states
    exact = student(*student_inputs(VOCABULARY, texts).batch(np.arange(len(texts))))
    assert np.allclose(logits_of(scorer.pack, texts).levels, exact.levels.detach(), atol=0.3)


def test_a_pack_loads_back_into_torch_and_exports_unchanged():
    student, text = load_student(PACK), "The gnocchi was lovely but our waiter vanished."
    outputs = student(*student_inputs(VOCABULARY, [text]).batch(np.arange(1)))
    logits = logits_of(PACK, [text])
    for name in ("presence", "dominance", "levels", "spans", "attention"):
        assert np.allclose(getattr(outputs, name).detach(), getattr(logits, name), atol=1e-3)
    again = load_student(PACK.__class__(PACK.folder, PACK.manifest, export_student(student)))
    for before, after in zip(student.parameters(), again.parameters(), strict=True):
        assert torch.allclose(before, after, atol=1e-6)


def test_the_taps_are_convolutions_of_widths_one_to_five():
    student = small_student().eval()
    seen = {}
    student.norms[0].register_forward_hook(lambda _, __, out: seen.update(before=out))
    student.norms[1].register_forward_pre_hook(lambda _, args: seen.update(after=args[0]))
    student.encode(torch.randint(2, 900, (7, 1, 4)))
    kernel = torch.zeros(20, 20, 5)
    for offset, tap in zip(OFFSETS, student.taps, strict=True):
        kernel[: tap.out_features, :, offset + 2] = tap.weight
    expected = torch.conv1d(seen["before"][:, 0].T, kernel, student.taps[0].bias, padding=2).relu()
    assert torch.allclose((seen["after"] - seen["before"])[:, 0].T, expected, atol=1e-5)
    assert set((kernel.abs().sum(1) > 0).sum(1).tolist()) == {1, 2, 3, 4, 5}


def test_an_interrupted_run_resumes_to_the_same_weights(tmp_path, monkeypatch):
    whole = fit(small_student(), tmp_path / "whole.pt", 4)

    def interrupted(steps, _):
        yield from steps[:3]
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(loop, "CHECKPOINT_SECONDS", -1)
        patch.setattr(loop, "track", interrupted)
        fit(small_student(), tmp_path / "cut.pt", 4)
    resumed = fit(Student(whole.embedding.num_embeddings, 3, width=20), tmp_path / "cut.pt", 4)
    assert all(map(torch.equal, whole.parameters(), resumed.parameters()))


def test_what_a_source_leaves_open_costs_nothing():
    student = small_student().eval()
    outputs = student(*student_inputs(VOCABULARY, ["Good soup"]).batch(np.arange(1)))
    open_ended = Example("Good soup", {}, unlisted=ANYTHING)
    assert loss(outputs, from_examples([open_ended], NAMES)).item() == pytest.approx(0, abs=1e-5)
    positive = Example("Good soup", {"food": POSITIVE}, unlisted=ANYTHING)
    chance = outputs.presence[0, 0].sigmoid() * outputs.levels[0, 0].softmax(0)[4:].sum()
    assert torch.isclose(loss(outputs, from_examples([positive], NAMES)), -chance.log())


def test_soft_targets_come_back_in_the_order_of_the_sentences():
    texts = [
        "The waiter was really very rude to us.",
        "Delicious soup.",
        "Far too expensive for us.",
    ]
    inputs = student_inputs(VOCABULARY, texts)
    targets = soft_targets(load_student(PACK), inputs, inputs.lengths, [0, 1, 2])
    assert targets.dominant.argmax(1).tolist() == [1, 0, 2]
    assert targets.spans[:, 0].nonzero()[0].size and targets.spans[1, 0] > 0.5


def test_joined_sentences_keep_both_labels_and_their_spans():
    examples = [
        Example("The soup was superb.", {"food": frozenset({5})}, targets=(Span(4, 8, "food"),)),
        Example("Rude waiter.", {"service": frozenset({2})}, targets=(Span(5, 11, "service"),)),
    ]
    texts, targets = joined([e.text for e in examples], from_examples(examples, NAMES), 20, seed=0)
    assert len(texts) == 20
    assert (targets.states.argmax(2) - 1 == [5, 2, -1]).all()
    words = find_words(texts)
    marked = np.flatnonzero(targets.spans[:, 0] == 1)
    found = {
        (words.text[words.starts[w] : words.ends[w]], targets.owners[w].argmax()) for w in marked
    }
    assert found == {("soup", 0), ("waiter", 1)}
