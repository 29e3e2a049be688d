"""Print the figures of docs/retraining.md: python scripts/measure_retraining.py DATA [PART...]

The parts are packs, domain and suggest (the default), and unlabelled, which trains a teacher.
"""

import csv
import json
import os
import sys
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from absa_tui import analyse
from absa_tui.base.storage import HOME_VARIABLE
from absa_tui.pack import Pack, load_pack
from absa_tui.reviews import read_reviews
from absa_tui.scoring.scorer import Scorer
from trainer.datasets.example import Example, scored
from trainer.datasets.labels import LabelsFile, mentioned, read_labels, read_labels_file
from trainer.datasets.public import read_dimabsa, read_memd
from trainer.evaluation.report import markdown_table
from trainer.packs import write_pack
from trainer.retraining.outcome import measured, missed
from trainer.retraining.retrain import retrain
from trainer.retraining.suggestions import pick
from trainer.retraining.task import Task, read_task, task_of

DRINKS = "drinks"
TEACHER = "intfloat/e5-small-v2"
SEEDS = (0, 1, 2)
WORK = tempfile.TemporaryDirectory()


def scratch() -> Path:
    return Path(tempfile.mkdtemp(dir=WORK.name))


def retrained(task: Task, pool: Sequence[str] = (), teacher: str = "") -> Pack:
    return retrain(task, "measured", scratch(), 0, pool, teacher or None)[0]


def without_trial(task: Task, seed: int = 0) -> Pack:
    """In half the time: with few labels, the trial on four fifths of them is discarded anyway."""
    return retrain(task, "measured", scratch(), seed, held_out_share=0)[0]


def shuffled(examples: Sequence[Example], seed: int = 0) -> list[Example]:
    return [examples[row] for row in np.random.default_rng(seed).permutation(len(examples))]


def show(title: str, header: Sequence[str], rows: Iterable[Sequence[str | float | None]]) -> None:
    cells = [[f"{c:.3f}" if isinstance(c, float) else c or "" for c in row] for row in rows]
    print(f"{title}\n\n{markdown_table(header, cells)}\n", flush=True)


def with_drinks(path: Path) -> list[Example]:
    """A public set with one score for each attribute, and drinks taken out of food."""
    if path.suffix == ".jsonl":
        rows = map(json.loads, path.read_bytes().splitlines())
        categories = [[quad["Category"].lower() for quad in row["Quadruplet"]] for row in rows]
        examples = read_dimabsa(path, "restaurant")
    else:
        rows = json.loads(path.read_bytes())
        categories = [[quad["category"].lower() for quad in row["quadruples"]] for row in rows]
        examples = read_memd(path, "restaurant")
    relabelled = []
    for example, own in zip(examples, categories, strict=True):
        scores = {n: sorted(example.states[n] - {0}) for n in mentioned(example)}
        middle = {name: some[(len(some) - 1) // 2] for name, some in scores.items()}
        if any(category.startswith(DRINKS) for category in own):
            middle = {DRINKS: middle.get("food", middle.get("price", 0)), **middle}
            if not any(category.startswith("food") and "price" not in category for category in own):
                middle.pop("food", None)
        relabelled.append(scored(example.text, middle))
    return relabelled


def from_sheet(examples: Sequence[Example], start: Pack, only: str = "") -> Task:
    """Through a CSV file, as a user's labels come."""
    path = scratch() / "labels.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["text", "attribute", "score"])
        for one in examples:
            names = [only] if only else mentioned(one)
            rows = [[one.text, name, min(one.states[name])] for name in names]
            writer.writerows(rows or [[one.text, "", ""]])
    return read_task([path], start)


def some_reviews(data: Path) -> Path:
    """80 reviews of each of five businesses."""
    reviews, path = (
        read_reviews([data / "reviews/restaurants-subrated.parquet"]),
        scratch() / "r.csv",
    )
    codes = reviews.business.codes
    busiest = np.argsort(-np.bincount(codes), kind="stable")[:5]
    rows = np.concatenate([np.flatnonzero(codes == code)[:80] for code in busiest])
    names = [reviews.business.labels[code] for code in codes[rows]]
    with path.open("w", encoding="utf-8", newline="") as file:
        cells = zip(names, reviews.stars[rows].tolist(), reviews.texts(rows), strict=True)
        csv.writer(file).writerows([("business", "stars", "text"), *cells])
    return path


def ratings_of(reviews: Path, pack: Pack, attributes: Sequence[str]) -> list[np.ndarray]:
    """Each review's predicted ratings, and each business's corrected ones."""
    result = analyse(reviews, model=write_pack(pack, scratch() / "pack").folder)
    predicted = [[row["predicted"][name] for name in attributes] for row in result.reviews]
    corrected = [row["corrected"] for row in result.ratings if row["attribute"] in attributes]
    return [np.array(values, float) for values in (predicted, corrected)]


def packs(data: Path) -> None:
    old, public = load_pack("restaurant"), data / "public"
    labelled = read_labels([data / "model-labelled/restaurant-test.jsonl"])
    corrections, others = labelled[:200], labelled[200:]
    test = with_drinks(public / "dimabsa/eng_restaurant_test_task3.jsonl")
    dimabsa = shuffled(with_drinks(public / "dimabsa/eng_restaurant_train_alltasks.jsonl"))
    memd = shuffled(with_drinks(public / "memd/Restaurant/Train.json"))

    def hundred(examples: Sequence[Example], *, drinks: bool = True) -> list[Example]:
        return [one for one in examples if (DRINKS in one.states) == drinks][:100]

    tasks = {
        "3 corrections": from_sheet(missed(old, corrections, old.attributes)[:3], old),
        "200 sentences": from_sheet(corrections, old),
        "100 drinks rows, DimABSA": from_sheet(hundred(dimabsa), old, DRINKS),
        "100 drinks rows, MEMD": from_sheet(hundred(memd), old, DRINKS),
        "the same and 100 others, fully labelled": from_sheet(
            hundred(memd) + hundred(memd, drinks=False), old
        ),
    }
    reviews = some_reviews(data)
    before, ratings = (
        measured(old, others, old.attributes),
        ratings_of(reviews, old, old.attributes),
    )
    rows: list[list[str | float | None]] = [
        ["none", None, None, before.attribute_f1, before.score_accuracy, None, None]
    ]
    for name, task in tasks.items():
        pack, count = without_trial(task), len(task.examples)
        after = measured(pack, others, old.attributes)
        moves = zip(ratings_of(reviews, pack, old.attributes), ratings, strict=True)
        rows.append(
            [
                name,
                f"{count - len(missed(pack, task.examples, task.attributes))} of {count}",
                measured(pack, test, [DRINKS]).attribute_f1 if task.added else None,
                after.attribute_f1,
                after.score_accuracy,
                *(float(np.nanmean(np.abs(new - earlier))) for new, earlier in moves),
            ]
        )
    header = ["labels", "learned", "drinks F1", "old attributes' F1", "five-level score"]
    show("Retraining restaurant", [*header, "predicted moves", "corrected moves"], rows)


def mams(data: Path) -> tuple[LabelsFile, list[Example]]:
    folder = data / "public/mams/MAMS-ACSA/raw"
    return read_labels_file(folder / "train.xml"), read_labels([folder / "test.xml"])


def new_domain(file: LabelsFile, examples: list[Example]) -> Task:
    return task_of([replace(file, examples=examples, places=file.places[: len(examples)])], None)


def scores(pack: Pack, test: Sequence[Example]) -> list[float]:
    measures = measured(pack, test, pack.attributes)
    return [measures.attribute_f1 or 0.0, measures.polarity_accuracy or 0.0]


def domain(data: Path) -> None:
    file, test = mams(data)
    examples = shuffled(file.examples)
    rows = [
        [f"{count:,}", *scores(retrained(new_domain(file, examples[:count])), test)]
        for count in (100, 300, 1000, len(examples))
    ]
    show("MAMS", ["labelled sentences", "attribute F1", "three-way polarity"], rows)


def suggest(data: Path) -> None:
    file, test = mams(data)
    first, rest = np.split(np.array(shuffled(file.examples)), [100])
    scorer = Scorer(without_trial(new_domain(file, list(first))))
    by_text = {example.text: example for example in rest}
    ways = {
        "random": lambda seed: shuffled(list(rest), seed)[:150],
        "suggested": lambda seed: [by_text[t] for t in pick(scorer, list(by_text), 150, seed)],
    }
    old = load_pack("restaurant")
    unseen = read_labels([data / "model-labelled/restaurant-test.jsonl"])
    wrong = {example.text for example in missed(old, unseen, old.attributes)}
    texts = [example.text for example in unseen]
    picks = {"random": texts, "suggested": pick(Scorer(old), texts, 150, 0)}
    rows = []
    for name, way in ways.items():
        runs = [scores(without_trial(new_domain(file, [*first, *way(s)]), s), test) for s in SEEDS]
        spreads = [
            f"{one.mean():.3f} ({one.min():.3f}–{one.max():.3f})" for one in np.array(runs).T
        ]
        rows.append([name, *spreads, f"{np.isin(picks[name], list(wrong)).mean():.0%}"])
    header = ["picks", "MAMS attribute F1", "MAMS polarity", "restaurant's guess is wrong"]
    show("Suggested against random picks", header, rows)


def unlabelled(data: Path) -> None:
    file, test = mams(data)
    examples = shuffled(file.examples)
    task, pool = new_domain(file, examples[:300]), [example.text for example in examples[300:]]
    rows = [
        [name, *scores(retrained(task, pool, teacher), test)]
        for name, teacher in (("--unlabelled", ""), ("and --teacher", TEACHER))
    ]
    show("MAMS, 300 labelled sentences", ["with", "attribute F1", "three-way polarity"], rows)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    os.environ[HOME_VARIABLE] = str(scratch())
    parts = {part.__name__: part for part in (packs, domain, suggest, unlabelled)}
    with WORK:
        for part in sys.argv[2:] or ["packs", "domain", "suggest"]:
            parts[part](Path(sys.argv[1]))
