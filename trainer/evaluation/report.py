"""Measure a pack on labelled sets."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from absa_tui.pack import Pack
from absa_tui.scoring.scorer import Scorer
from trainer.datasets.example import Example
from trainer.datasets.recipe import Recipe, in_other_languages
from trainer.datasets.sets import read_sets
from trainer.evaluation import targeted
from trainer.evaluation.languages import LanguageMeasures, measure_languages
from trainer.evaluation.measures import Measures, measure
from trainer.evaluation.opinions import (
    IncidentMeasures,
    OpinionMeasures,
    measure_incidents,
    measure_opinions,
    read_whole,
)
from trainer.evaluation.typed_text import OWN_TESTS, passes, read_cases


@dataclass(frozen=True)
class Evaluation:
    sets: dict[str, Measures]
    targeted: dict[str, float] = field(default_factory=dict)
    opinions: OpinionMeasures | None = None
    incidents: IncidentMeasures | None = None
    typed: dict[str, tuple[int, int]] = field(default_factory=dict)  # cases passed, and all
    languages: dict[str, LanguageMeasures] = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def evaluate(pack: Pack, sets: Mapping[str, Sequence[Example]]) -> Evaluation:
    scorer = Scorer(pack)
    return Evaluation(
        {
            name: measure(some, scorer.score_sentences([e.text for e in some]), pack.attributes)
            for name, some in sets.items()
        }
    )


def evaluate_on_recipe(pack: Pack, domain: str, recipe: Recipe, data: Path) -> Evaluation:
    """On every test set that the recipe names for the domain, and that the pack reads for."""
    sets = [one for one in read_sets(recipe, data) if one.domain == domain]
    report, scorer = evaluate(pack, {one.name: one.test for one in sets if one.test}), Scorer(pack)
    for entry in recipe.get("targeted", []):
        if entry["domain"] == domain:
            questions = list(targeted.READERS[entry["format"]](data / entry["test"]))
            sentences = scorer.score_sentences([question.text for question in questions])
            report.targeted[entry["name"]] = targeted.targeted_accuracy(questions, sentences)
    for path in (*(data / name for name in recipe["typed_tests"]), OWN_TESTS):
        cases = list(read_cases(path, domain))
        for case, passed in zip(cases, passes(scorer, cases), strict=True):
            name = f"{case.group}, {path.name}"
            right, count = report.typed.get(name, (0, 0))
            report.typed[name] = right + passed, count + 1
    if pack.manifest.version == 1:
        return report
    for reviews in (one.test_reviews for one in sets if one.test_reviews):
        read = read_whole(scorer, reviews)
        if reviews[0].has_topics:
            report = replace(report, opinions=measure_opinions(reviews, read, pack.scheme))
        else:
            report = replace(report, incidents=measure_incidents(reviews, read, pack.scheme))
    foreign = [one for one in read_sets(in_other_languages(recipe), data) if one.domain == domain]
    report.sets.update(evaluate(pack, {one.name: one.test for one in foreign if one.test}).sets)
    labelled = [review for one in foreign for review in one.test_reviews]
    starred = data / recipe["languages"]["reviews"]
    return replace(report, languages=measure_languages(scorer, domain, labelled, starred))
