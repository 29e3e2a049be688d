import numpy as np
import pytest
import torch

from absa_tui.pack import ENCODER, TOKENIZER, IncidentKind, Manifest, Scheme, Topic, load_pack
from absa_tui.scoring.models import open_session
from absa_tui.scoring.reader import Reader
from absa_tui.scoring.scorer import Scorer
from absa_tui.scoring.vocabulary import Vocabulary
from trainer.datasets.example import ANYTHING, POSITIVE, Example
from trainer.datasets.written import parse_sentence
from trainer.fitting import loop
from trainer.fitting.losses import imitation_loss, label_loss, word_sentences
from trainer.fitting.objectives import Labels, Schedule, TrainingSet, fit
from trainer.fitting.targets import from_examples, output_names
from trainer.networks.heads import Heads, WordLogits, pool
from trainer.networks.student import Student, student_inputs
from trainer.packing.onnx_models import load_student, pack_of

PACK = load_pack("restaurant")
VOCABULARY = Vocabulary(PACK.files[TOKENIZER], PACK.manifest.common_words)
ATTRIBUTES = {"dish": "food", "drinks": "food", "manner": "service", "overall": "overall"}
SCHEME = Scheme(
    ("food", "service", "overall"),
    tuple(Topic(code, code, attribute) for code, attribute in ATTRIBUTES.items()),
    (IncidentKind("pests", "Pests"),),
)
NAMES = output_names([SCHEME], SCHEME)
THINGS = {"soup": "dish", "wine": "drinks", "waiter": "manner"}
VERDICTS = {"superb": 5, "good": 4, "poor": 2, "vile": 1}
WRITTEN = [
    f"The {thing} was {word}. => {topic} {score} {thing}|{word}"
    for thing, topic in THINGS.items()
    for word, score in VERDICTS.items()
] + [
    "Good soup and vile steak. => dish 4 soup|Good; dish 1 steak|vile",
    "Superb wine and beer. => drinks 5 wine|Superb; drinks 5 beer|Superb",
    "We saw a rat. => !pests",
]
PASSAGES = [(parse_sentence(line, ATTRIBUTES),) for line in WRITTEN]


def small_student(seed=0):
    torch.manual_seed(seed)
    return Student(VOCABULARY.tokenizer.get_vocab_size(), 32, Heads(32, 3, 4, 1))


def trained(student, passes, checkpoint=None):
    labels = Labels([TrainingSet(PASSAGES, NAMES)], student_inputs(VOCABULARY, PASSAGES))
    fit(student, [labels], Schedule(passes, 0.01, 256), checkpoint)
    return student


def word_logits(student, examples):
    inputs = student_inputs(VOCABULARY, [tuple(examples)])
    return student.heads(student(*inputs.batch(np.arange(1))))


def test_a_student_learns_its_labels_and_its_quantized_pack_gives_them_back():
    thresholds = [dict.fromkeys(names, 0.5) for names in (SCHEME.attributes, ATTRIBUTES, ["pests"])]
    manifest = Manifest("small", SCHEME, *thresholds, version=2)
    student = trained(small_student(), 300)
    scorer = Scorer(pack_of(student, manifest, PACK.files))
    examples = [example for (example,) in PASSAGES]
    read = scorer.score_sentences([example.text for example in examples])
    for example, sentence in zip(examples, read, strict=True):
        found = {
            (SCHEME.topics[o.topic].code, o.score, o.target, o.words) for o in sentence.opinions
        }
        assert {one for one in found if one[1]} == {tuple(vars(o).values()) for o in example.topics}
        assert len(sentence.incidents) == len(example.incidents)


def test_a_pack_loads_back_into_torch_and_exports_unchanged():
    texts = ["The gnocchi was lovely but our waiter vanished.", "We will NOT be back 😡"]
    student, scorer = load_student(PACK), Scorer(PACK)
    exact = word_logits(student, [Example(text, {}) for text in texts])
    packed, _ = Reader(PACK).run(scorer.segmenter.segment([" ".join(texts)]))
    inputs = student_inputs(VOCABULARY, [tuple(Example(text, {}) for text in texts)])
    features, is_word = inputs.batch(np.arange(1))
    feed = {"features": features.transpose(0, 1).contiguous().numpy()}
    (vectors,) = open_session(PACK.files[ENCODER]).run(["vectors"], feed)
    encoded = student.heads(torch.from_numpy(vectors).transpose(0, 1)[is_word])
    for name in WordLogits._fields:
        steps = [getattr(one, name).detach().numpy() for one in (exact, encoded)]
        for errors in np.diff([*steps, getattr(packed, name)], axis=0):  # of encoder, then heads
            assert np.abs(errors).mean() < 0.1  # of 8-bit arithmetic, in logits that span about 20
    pooled = pool(exact, word_sentences(np.array([9, 6])))
    chances = scorer.read([" ".join(texts)]).chances
    present = (pooled.presence / PACK.manifest.temperatures[0]).sigmoid()
    assert np.allclose(present.detach(), chances.present, atol=0.03)

    again = load_student(pack_of(student, PACK.manifest, PACK.files))
    for before, after in zip(student.parameters(), again.parameters(), strict=True):
        assert torch.allclose(before, after, atol=1e-6)


def test_an_interrupted_run_resumes_to_the_same_weights(tmp_path, monkeypatch):
    whole = trained(small_student(), 6)

    def interrupted(steps, _):
        yield from steps[:3]
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(loop, "CHECKPOINT_SECONDS", -1)
        patch.setattr(loop, "track", interrupted)
        trained(small_student(), 6, tmp_path / "cut.pt")
    resumed = trained(small_student(seed=1), 6, tmp_path / "cut.pt")
    assert all(map(torch.equal, whole.parameters(), resumed.parameters()))


def test_what_a_source_leaves_open_costs_nothing():
    student = small_student().eval()

    def loss(example):
        targets = from_examples([example], NAMES)
        words = word_logits(student, [example])
        return label_loss(student.heads, words, targets, NAMES.topic_attributes).item()

    assert loss(Example("Good soup", {}, unlisted=ANYTHING)) == pytest.approx(0, abs=1e-5)
    assert loss(Example("Good soup", {"food": POSITIVE}, unlisted=ANYTHING)) > 1


def test_imitation_asks_for_no_change_of_a_student_that_equals_its_teacher():
    heads = load_student(PACK).heads
    text = "The soup was cold but the staff were kind, and a mouse ran by."
    taught = WordLogits(*map(torch.detach, word_logits(load_student(PACK), [Example(text, {})])))
    sentences = word_sentences(np.array([len(taught.topics)]))
    own = torch.ones(1, len(PACK.attributes)), torch.ones(1, len(PACK.scheme.topics))

    def steepest_slope(noise):
        torch.manual_seed(0)
        words = WordLogits(*((t + noise * torch.randn_like(t)).requires_grad_() for t in taught))
        imitation_loss((heads, words), (heads, taught), sentences, *own).backward()
        return max(logits.grad.abs().max().item() for logits in words)

    assert steepest_slope(0) < 0.05 * steepest_slope(1)
