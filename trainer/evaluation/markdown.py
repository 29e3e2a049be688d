"""A report's figures as Markdown, and a pack's model card."""

from collections.abc import Callable, Mapping, Sequence

from absa_tui.answers.wording import listed
from absa_tui.pack import Pack, Scheme
from trainer.evaluation.languages import LanguageMeasures
from trainer.evaluation.measures import SENTENCE_TYPES, Measures
from trainer.evaluation.opinions import TRUSTED_F1, IncidentMeasures, OpinionMeasures, Tally
from trainer.evaluation.report import Evaluation

RETRAINING = "\n## Retraining\n"  # the heading of a retrained pack's last section

_ROWS: dict[str, Callable[[Measures], float | None]] = {
    "dominant attribute": lambda m: m.dominant_accuracy,
    "attribute F1": lambda m: m.attribute_f1,
    "F1 of judged attributes": lambda m: m.judged_f1,
    "five-level score": lambda m: m.score_accuracy,
    "three-way polarity": lambda m: m.polarity_accuracy,
    "correlation with valence": lambda m: m.valence_correlation,
    "target spans, F1": lambda m: m.target_f1,
    "opinion spans, F1": lambda m: m.opinion_f1,
    "calibration error": lambda m: m.calibration_error,
}


def markdown_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    widths = [max(3, *map(len, column)) for column in zip(header, *rows, strict=True)]
    lines = [header, ["-" * width for width in widths], *rows]
    padded = (map(str.ljust, line, widths) for line in lines)
    return "\n".join(f"| {' | '.join(cells)} |" for cells in padded)


def figure(value: float | None) -> str:
    return "" if value is None else f"{value:.3f}"


def figures(report: Evaluation, scheme: Scheme) -> str:
    parts = _opinions(report.opinions, scheme) if report.opinions else []
    parts += _incidents(report.incidents) if report.incidents else []
    parts += [_languages(report.languages)] if report.languages else []
    parts += _sentences(report.sets) if report.sets else []
    if report.targeted:
        scores = [[name, figure(value)] for name, value in report.targeted.items()]
        parts.append(markdown_table(["polarity of a named target", "accuracy"], scores))
    if report.typed:
        passed = [[name, f"{right} of {count}"] for name, (right, count) in report.typed.items()]
        parts.append(markdown_table(["text as people type it", "on the right side of 3"], passed))
    return "\n\n".join(parts)


def _opinions(measures: OpinionMeasures, scheme: Scheme) -> list[str]:
    totals = {
        "complaints, F1": measures.complaints.f1,
        "praise, F1": measures.praise.f1,
        "found on the wrong side of 3": measures.wrong_side,
        "targets that overlap the labelled ones": measures.target_overlap,
        "opinion words that overlap the labelled ones": measures.words_overlap,
        "calibration error": measures.calibration_error,
    }
    topics = []
    for topic in scheme.topics:
        complaints, praise = measures.by_topic[topic.code]
        counted = [str(complaints.labelled), figure(complaints.f1)]
        counted += [str(praise.labelled), figure(praise.f1)]
        topics.append([topic.code, *counted, "" if topic.trusted else "weak"])
    return [
        markdown_table(
            [f"opinions in {measures.reviews:,} reviews", ""],
            [[name, figure(value)] for name, value in totals.items()],
        ),
        markdown_table(["topic", "complaints", "F1", "praises", "F1", ""], topics),
    ]


def _incidents(measures: IncidentMeasures) -> list[str]:
    tallies: dict[str, Tally] = {"any": measures.any_kind, "of the right kind": measures.of_kind}
    rows = [
        [name, str(tally.labelled), figure(tally.recall), figure(tally.precision)]
        for name, tally in (tallies | measures.by_kind).items()
    ]
    header = [f"incidents in {measures.reviews:,} reviews", "labelled", "recall", "precision"]
    return [markdown_table(header, rows)]


def _languages(named: Mapping[str, LanguageMeasures]) -> str:
    header = ["language", "labelled reviews", "complaints", "F1", "praises", "F1"]
    header += ["with an incident", "flagged", "rightly"]
    header += ["starred reviews", "language told", "`predicted` less stars"]
    rows = [
        [
            *(name, str(m.labelled_reviews)),
            *(str(m.complaints.labelled), figure(m.complaints.f1)),
            *(str(m.praise.labelled), figure(m.praise.f1)),
            *map(str, (m.incidents.labelled, m.incidents.found, m.incidents.right)),
            *(f"{m.starred_reviews:,}", figure(m.told), f"{m.star_bias:+.2f}"),
        ]
        for name, m in named.items()
    ]
    return markdown_table(header, rows)


def _sentences(named: Mapping[str, Measures]) -> list[str]:
    sets = named.values()
    rows = {name: [read(m) for m in sets] for name, read in _ROWS.items()}
    for kind in SENTENCE_TYPES:
        rows[f"five-level score, {kind}"] = [m.score_accuracy_by_type[kind] for m in sets]
    for name in next(iter(sets)).f1_by_attribute:
        rows[f"F1, {name}"] = [m.f1_by_attribute[name] for m in sets]
    body = [["sentences", *(f"{m.sentences:,}" for m in sets)]]
    body += [
        [name, *map(figure, values)]
        for name, values in rows.items()
        if any(value is not None for value in values)
    ]
    parts = [markdown_table(["measure", *named], body)]
    for name, measures in named.items():
        if any(map(any, measures.confusion)):
            counts = [[str(n), *map(str, row)] for n, row in enumerate(measures.confusion, 1)]
            parts.append(f"Scores on {name}: labelled (rows) against found (columns).")
            parts.append(markdown_table(["", *"12345"], counts))
    return parts


def _weak_topics(scheme: Scheme) -> str:
    weak = ", ".join(topic.name for topic in scheme.topics if not topic.trusted)
    if not weak:
        return ""
    return f"""
These topics are too weak to trust, and never head a list: {weak}.
On held-out reviews their F1 is under {TRUSTED_F1}, or too few were labelled to show that it is not.
"""


def model_card(pack: Pack, report: Evaluation | None) -> bytes:
    sources = "\n".join(f"- {source}" for source in pack.manifest.sources)
    untested = "It has met no test set yet: run `absa-train evaluate`."
    measured = figures(report, pack.scheme) if report else untested
    return f"""# Model pack: {pack.name}

Written by `absa-train`, for absa-tui. Models `{pack.models_checksum[:16]}`.

It reads reviews in {listed([language.name for language in pack.languages])}.
In each sentence it finds the attributes spoken of
({", ".join(pack.attributes)}) and the opinions under them: a topic, a score from 1 to 5 or "not
judged", and the target and opinion words. The network is a CNN-LSTM with 8-bit weights.

Sarcasm and implied verdicts are its weakest part. Use it for rates and ratings over many reviews,
not to judge a person, and read an incident's review before acting on it.
{_weak_topics(pack.scheme)}
## Learned from

{sources}

Where a source states no licence, no right to use it was granted beyond what the law gives.

## Figures

On text that it was not trained on. Opinions and incidents are counted by review, against
model-labelled reviews: in English, of other businesses.
`overall` and its topics are left out of the totals.
Scores and polarity are of the attributes found; in the five-level score, "not judged" counts as 3.

{measured}
""".encode()
