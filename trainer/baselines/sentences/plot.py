"""Draw a sweep: accuracy against each setting, with 95% intervals."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from absa_tui.base.storage import replacing

COLOURS = {"attribute": "#0072b2", "sentiment": "#d55e00"}
CURVES = {"sentences": "Training sentences", "epochs": "Epochs"}
POINTS = {"embeddings": "Embeddings", "widths": "Filter widths"}


def _draw(axes: Axes, rows: Sequence[dict[str, Any]], *, curve: bool) -> None:
    places = np.arange(len(rows))  # a curve's values grow by a steady factor
    for shift, (task, colour) in zip((-0.04, 0.04), COLOURS.items(), strict=True):
        accuracy = np.array([row[f"{task}_accuracy"] for row in rows])
        errors = abs(np.array([row[f"{task}_interval"] for row in rows]).T - accuracy)
        style = "o-" if curve else "o"
        axes.errorbar(
            places + shift, accuracy, errors, fmt=style, color=colour, label=f"{task}, test"
        )
        if curve:
            fitted = [row[f"training_{task}_accuracy"] for row in rows]
            axes.plot(places + shift, fitted, ":", color=colour, label=f"{task}, training")
    axes.set_xticks(places, [str(row["value"]) for row in rows], parse_math=False, fontsize=9)
    axes.set_xlim(-0.5, len(rows) - 0.5)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(axis="y", alpha=0.3)
    axes.spines[["top", "right"]].set_visible(False)


def plot_sweep(rows: Sequence[dict[str, Any]], path: Path) -> None:
    figure = Figure(figsize=(10, 6.5), layout="constrained")
    panels = figure.subplots(2, 2, sharey="row").flatten()
    for axes, (setting, label) in zip(panels, (CURVES | POINTS).items(), strict=True):
        _draw(axes, [row for row in rows if row["setting"] == setting], curve=setting in CURVES)
        axes.set_xlabel(label)
    figure.suptitle("CNN-LSTM accuracy, with 95% intervals")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=4)
    with replacing(path) as partial, rc_context({"svg.fonttype": "none"}):
        figure.savefig(partial, format=path.suffix[1:].lower())
