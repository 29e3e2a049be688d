"""Print the figures of docs/retraining.md: python scripts/measure_retraining.py DATA [PART...]

The parts are packs, domain and suggest. The second downloads two sentence encoders.
"""

import csv
import json
import os
import sys
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import duckdb
import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score

from absa_tui import analyse
from absa_tui.base.storage import HOME_VARIABLE
from absa_tui.pack import PREDICTOR, Pack, load_pack
from absa_tui.reviews import read_reviews
from absa_tui.scoring.scorer import Scorer
from trainer.commands.fit import TEACHER
from trainer.datasets.example import Example, Passage, scored, sentence_key
from trainer.datasets.labels import mentioned, read_labels, read_labels_file
from trainer.datasets.public import read_dimabsa, read_memd
from trainer.evaluation.markdown import markdown_table
from trainer.networks.sentence_encoder import SentenceEncoder
from trainer.packs import with_tables, write_pack
from trainer.retraining.comparing import measured, missed
from trainer.retraining.dataset import Dataset, dataset_of, read_dataset
from trainer.retraining.retrain import unlabelled_passages
from trainer.retraining.suggestions import pick
from trainer.retraining.texts import sample_passages
from trainer.retraining.training import Training

DRINKS = "drinks"
BASELINE_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
WORK = tempfile.TemporaryDirectory()


def scratch() -> Path:
    return Path(tempfile.mkdtemp(dir=WORK.name))


def retrained(
    dataset: Dataset, reviews: Sequence[Passage] = (), teacher: SentenceEncoder | None = None
) -> Pack:
    """As `fit` does, less its cross-validation."""
    unlabelled = unlabelled_passages(dataset, reviews, 0)[1]
    return Training(dataset, unlabelled, teacher, scratch(), 0).final()


def shuffled(examples: Sequence[Example]) -> list[Example]:
    return [examples[row] for row in np.random.default_rng(0).permutation(len(examples))]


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


def from_sheet(examples: Sequence[Example], start: Pack | None, only: str = "") -> Dataset:
    """Through a CSV file, as a user's labels come."""
    path = scratch() / "labels.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["text", "attribute", "score"])
        for one in examples:
            names = [only] if only else mentioned(one)
            rows = [[one.text, name, min(one.states[name])] for name in names]
            writer.writerows(rows or [[one.text, "", ""]])
    return read_dataset([path], start)


def some_reviews(data: Path) -> Path:
    """80 reviews of each of five businesses."""
    reviews = read_reviews([data / "reviews/restaurants-subrated.parquet"])
    path = scratch() / "r.csv"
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
    memd = shuffled(with_drinks(public / "memd/Restaurant/Train.json"))
    datasets = {
        "3 corrections": from_sheet(missed(old, corrections, old.attributes)[:3], old),
        "200 sentences": from_sheet(corrections, old),
        "100 drinks rows": from_sheet([e for e in memd if DRINKS in e.states][:100], old, DRINKS),
    }
    reviews = some_reviews(data)
    before = measured(old, others, old.attributes)
    ratings = ratings_of(reviews, old, old.attributes)
    rows: list[list[str | float | None]] = [
        ["none", None, None, before.attribute_f1, before.score_accuracy, None, None]
    ]
    for name, dataset in datasets.items():
        pack = with_tables(retrained(dataset), old.tables, old.files.get(PREDICTOR))
        count, after = len(dataset.examples), measured(pack, others, old.attributes)
        moves = zip(ratings_of(reviews, pack, old.attributes), ratings, strict=True)
        rows.append(
            [
                name,
                f"{count - len(missed(pack, dataset.examples, pack.attributes))} of {count}",
                measured(pack, test, [DRINKS]).attribute_f1 if dataset.new_attributes else None,
                after.attribute_f1,
                after.score_accuracy,
                *(float(np.nanmean(np.abs(new - earlier))) for new, earlier in moves),
            ]
        )
    header = ["labels", "learned", "drinks F1", "old attributes' F1", "five-level score"]
    show("Retraining restaurant", [*header, "predicted moves", "corrected moves"], rows)


def scores(pack: Pack, test: Sequence[Example]) -> list[float | None]:
    measures = measured(pack, test, pack.attributes)
    return [measures.attribute_f1, measures.polarity_accuracy]


def baseline(dataset: Dataset, test: Sequence[Example]) -> float:
    """The attribute F1 of logistic regression on frozen sentence vectors and character n-grams."""
    both, count = [*dataset.examples, *test], len(dataset.examples)
    texts = [example.text for example in both]
    grams = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True)
    vectors = SentenceEncoder(BASELINE_ENCODER)(texts).numpy()
    features = sparse.hstack([grams.fit(texts[:count]).transform(texts), vectors]).tocsr()
    labels = np.array([[name in mentioned(one) for name in dataset.scheme.rated] for one in both])
    model = LogisticRegression(C=3, class_weight="balanced")
    found = [model.fit(features[:count], one).predict(features[count:]) for one in labels[:count].T]
    return float(f1_score(labels[count:], np.transpose(found), average="micro"))


def domain(data: Path) -> None:
    labels, test = (
        read_labels([data / f"model-labelled/airline-{p}.jsonl"]) for p in ("train", "test")
    )
    dataset, teacher = from_sheet(labels[:150], None), SentenceEncoder(TEACHER)
    airlines = scratch() / "airlines.parquet"
    others = duckdb.read_parquet(str(data / "reviews/other-domains.parquet"))
    others.filter("domain = 'airline'").write_parquet(str(airlines))
    known = {sentence_key(example.text) for example in (*labels, *test)}
    unlabelled = sample_passages(read_reviews([airlines]), dataset.base, 5000, known, 0)
    rows = [
        ["logistic regression", baseline(dataset, test), None],
        ["--teacher none", *scores(retrained(dataset), test)],
        ["default", *scores(retrained(dataset, (), teacher), test)],
        ["--unlabelled", *scores(retrained(dataset, unlabelled, teacher), test)],
    ]
    show("Airlines, from 150 labels", ["", "attribute F1", "three-way polarity"], rows)


def suggest(data: Path) -> None:
    folder = data / "public/mams/MAMS-ACSA/raw"
    file, test = read_labels_file(folder / "train.xml"), read_labels([folder / "test.xml"])
    examples = shuffled(file.examples)

    def trained_on(some: list[Example]) -> Pack:
        part = replace(file, examples=some, places=file.places[: len(some)])
        return retrained(dataset_of([part], None))

    first, by_text = examples[:100], {example.text: example for example in examples[100:]}
    picked = pick(Scorer(trained_on(first)), list(by_text), 150, 0)
    choices = {
        "100": first,
        "and 150 at random": examples[:250],
        "and 150 suggested": [*first, *(by_text[text] for text in picked)],
        f"all {len(examples):,}": examples,
    }
    rows = [[name, *scores(trained_on(some), test)] for name, some in choices.items()]
    show("MAMS", ["labelled sentences", "attribute F1", "three-way polarity"], rows)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    os.environ[HOME_VARIABLE] = str(scratch())
    parts = {part.__name__: part for part in (packs, domain, suggest)}
    with WORK:
        for part in sys.argv[2:] or parts:
            parts[part](Path(sys.argv[1]))
