"""Show the rows of a comparison as tables on stdout, and save them as JSON."""

import json
from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table

from absa_tui.answers.table import Row
from absa_tui.base.storage import replacing
from trainer.evaluation.measures import SENTENCE_TYPES

LOG_WIDTH = 120


def save(rows: Sequence[Row], path: Path | None) -> None:
    if path:
        with replacing(path) as partial:
            partial.write_text(json.dumps(rows, indent=1) + "\n", "utf-8")


def _print(title: str, header: Sequence[str], lines: Iterable[Sequence[str]], names: int) -> None:
    """The first `names` columns are text, the others figures."""
    table = Table(title=title, title_justify="left", box=box.SIMPLE_HEAD, collapse_padding=True)
    for place, name in enumerate(header):
        table.add_column(name, justify="left" if place < names else "right")
    for line in lines:
        table.add_row(*line)
    console = Console(markup=False, highlight=False, emoji=False)
    console.width = console.width if console.is_terminal else LOG_WIDTH
    console.print(table)


def _percent(share: float | None, interval: Sequence[float] | None) -> str:
    if share is None or interval is None:
        return "–"
    return f"{100 * share:.1f} ({100 * interval[0]:.0f}–{100 * interval[1]:.0f})"


def _accuracies(row: Row, names: Iterable[str] = ("attribute", "sentiment")) -> list[str]:
    return [_percent(row[f"{name}_accuracy"], row[f"{name}_interval"]) for name in names]


def _costs(row: Row, items: str) -> list[str]:
    seconds = row["training_seconds"]
    return ["–" if seconds is None else f"{seconds:.1f}", f"{row[f'{items}_per_second']:,}"]


def show_sentence_methods(rows: Sequence[Row]) -> None:
    _print(
        "Accuracy, % (95% interval); CPU time on one thread",
        ["method", "attribute", "sentiment", "training, s", "sentences/s"],
        ([row["method"], *_accuracies(row), *_costs(row, "sentences")] for row in rows),
        names=1,
    )
    _print(
        "Sentiment accuracy by type of sentence",
        ["method", *SENTENCE_TYPES],
        ([row["method"], *_accuracies(row, SENTENCE_TYPES)] for row in rows),
        names=1,
    )


def show_sweep(rows: Sequence[Row]) -> None:
    _print(
        "CNN-LSTM accuracy, % (95% interval)",
        ["setting", "value", "attribute", "sentiment"],
        ([row["setting"], str(row["value"]), *_accuracies(row)] for row in rows),
        names=2,
    )


def show_review_methods(rows: Sequence[Row]) -> None:
    """For each category, the methods and their confusion matrices."""
    order = list(dict.fromkeys(row["category"] for row in rows))
    ordered = sorted(rows, key=lambda row: order.index(row["category"]))
    for category, group in groupby(ordered, itemgetter("category")):
        _print(
            f"{category} (95% intervals; CPU time on one thread)",
            ["method", "accuracy, %", "RMSE", "train, s", "reviews/s"],
            map(_review_line, methods := list(group)),
            names=1,
        )
        _print(
            f"{category}: reviews by true and predicted rating",
            ["method", "true", *"12345"],
            (
                [row["method"] if truth == 1 else "", str(truth), *(f"{n:>5}" for n in counts)]
                for row in methods
                for truth, counts in enumerate(row["confusion"], 1)
            ),
            names=2,
        )


def _review_line(row: Row) -> list[str]:
    accuracy = _percent(row["accuracy"], row["accuracy_interval"])
    low, high = row["rmse_interval"]
    rmse = f"{row['rmse']:.2f} ({low:.2f}–{high:.2f})"
    return [row["method"], accuracy, rmse, *_costs(row, "reviews")]
