"""Measure a pack on labelled sets, and write the figures as Markdown and as its model card."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from absa_tui.pack import Pack
from absa_tui.scoring.scorer import Scorer
from trainer.datasets.example import Example
from trainer.datasets.recipe import read_sets
from trainer.evaluation import targeted
from trainer.evaluation.measures import SENTENCE_TYPES, Measures, measure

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


@dataclass(frozen=True)
class Report:
    sets: dict[str, Measures]
    targeted: dict[str, float] = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    def markdown(self) -> str:
        sets = self.sets.values()
        rows = {name: [read(m) for m in sets] for name, read in _ROWS.items()}
        for kind in SENTENCE_TYPES:
            rows[f"five-level score, {kind}"] = [m.score_accuracy_by_type[kind] for m in sets]
        for name in next(iter(sets)).f1_by_attribute:
            rows[f"F1, {name}"] = [m.f1_by_attribute[name] for m in sets]
        body = [["sentences", *(f"{m.sentences:,}" for m in sets)]]
        body += [
            [name, *("" if value is None else f"{value:.3f}" for value in values)]
            for name, values in rows.items()
            if any(value is not None for value in values)
        ]
        parts = [markdown_table(["measure", *self.sets], body)]
        if self.targeted:
            scores = [[name, f"{value:.3f}"] for name, value in self.targeted.items()]
            parts.append(markdown_table(["polarity of a named target", "accuracy"], scores))
        for name, measures in self.sets.items():
            if any(map(any, measures.confusion)):
                counts = [[str(n), *map(str, row)] for n, row in enumerate(measures.confusion, 1)]
                parts.append(f"Scores on {name}: labelled (rows) against found (columns).")
                parts.append(markdown_table(["", *"12345"], counts))
        return "\n\n".join(parts)


def markdown_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    widths = [max(3, *map(len, column)) for column in zip(header, *rows, strict=True)]
    lines = [header, ["-" * width for width in widths], *rows]
    padded = (map(str.ljust, line, widths) for line in lines)
    return "\n".join(f"| {' | '.join(cells)} |" for cells in padded)


def evaluate(pack: Pack, sets: Mapping[str, Sequence[Example]]) -> Report:
    scorer = Scorer(pack)
    return Report(
        {
            name: measure(some, scorer.score_sentences([e.text for e in some]), pack.attributes)
            for name, some in sets.items()
        }
    )


def evaluate_on_recipe(pack: Pack, domain: str, recipe: dict[str, Any], data: Path) -> Report:
    """On every test set that the recipe names for the domain."""
    tests = {s.name: s.test for s in read_sets(recipe, data) if s.domain == domain and s.test}
    report, scorer = evaluate(pack, tests), Scorer(pack)
    for entry in recipe.get("targeted", []):
        if entry["domain"] == domain:
            questions = list(targeted.READERS[entry["format"]](data / entry["test"]))
            sentences = scorer.score_sentences([question.text for question in questions])
            report.targeted[entry["name"]] = targeted.targeted_accuracy(questions, sentences)
    return report


def model_card(pack: Pack, report: Report | None) -> bytes:
    sources = "\n".join(f"- {source}" for source in pack.manifest.sources)
    figures = report.markdown() if report else "Not measured yet: run `absa-train evaluate`."
    return f"""# Model pack: {pack.name}

Written by `absa-train`, for absa-tui. Models `{pack.models_checksum[:16]}`.

It reads English review sentences. For each it finds the attributes spoken of
({", ".join(pack.attributes)}), gives each a score from 1 to 5 or "not judged", and marks the
target and opinion words. The network is a CNN-LSTM with 8-bit weights.

A sentence is read alone, so a verdict that needs the sentence before it is missed. Sarcasm and
implied verdicts are its weakest part. Use it for ratings over many reviews, not to judge a person.

## Learned from

{sources}

Where a source states no licence, no right to use it was granted beyond what the law gives.

## Figures

On sentences that it was not trained on. `overall` counts as no attribute. Scores and polarity are
of the attributes found; in the five-level score, "not judged" counts as 3.

{figures}
""".encode()
