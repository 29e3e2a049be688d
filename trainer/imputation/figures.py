"""The paper's Figures 11 and 12, as PNG files."""

import io

import numpy as np
from matplotlib.figure import Figure

from absa_tui.ratings import Tables
from absa_tui.ratings.arrays import NEUTRAL, ratio
from absa_tui.ratings.bootstrap import Z95
from absa_tui.ratings.paper import SCORES, silence_chances
from trainer.imputation.panel import Panel
from trainer.imputation.regression import PaperFit
from trainer.imputation.report import TIER_TITLES, WorkedExample

SAID, SILENT = "#0072b2", "#d55e00"


def _png(figure: Figure) -> bytes:
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=110)
    return picture.getvalue()


def coefficients_figure(fit: PaperFit) -> bytes:
    """Figure 11: where silence lies among the scores, by its bearing on the stars."""
    shape = len(fit.estimates), len(fit.attributes)
    figure = Figure((1.7 * shape[1] + 1, 2.2 * shape[0] + 0.8), layout="constrained")
    figure.suptitle("Figure 11: interpretation of missing attributes (95% intervals)")
    figure.supylabel("stars, relative to a score of 1", size="medium")
    figure.supxlabel("text score; M is missing", size="medium")
    grid = figure.subplots(*shape, sharex=True, sharey=True, squeeze=False)
    for plots, (tier, estimates) in zip(grid, fit.estimates.items(), strict=True):
        plots[0].set_ylabel(TIER_TITLES[tier])
        for plot, values, errors in zip(
            plots, estimates.coefficients, estimates.errors, strict=True
        ):
            reach = Z95 * np.nan_to_num(errors)
            plot.axhspan(values[0] - reach[0], values[0] + reach[0], color=SILENT, alpha=0.15, lw=0)
            plot.errorbar(SCORES, values[1:], reach[1:], fmt="o-", color=SAID, markersize=4)
            plot.errorbar(6, values[0], reach[0], fmt="s", color=SILENT, markersize=4)
    grid[0, 0].set_xticks(range(1, 7), list("12345M"))
    for plot, name in zip(grid[0], fit.attributes, strict=True):
        plot.set_title(name, parse_math=False)
    return _png(figure)


def satisfied_figure(panel: Panel, tables: Tables, examples: list[WorkedExample]) -> bytes:
    """Figure 12: the share of satisfied customers before and after imputation."""
    places = np.arange(len(tables.attributes))
    figure = Figure((max(0.9 * len(places), 5) * len(examples) + 1, 4), layout="constrained")
    figure.suptitle("Figure 12: share of satisfied customers (above 3), with standard errors")
    plots = figure.subplots(1, len(examples), sharey=True, squeeze=False)[0]
    if_silent = silence_chances(tables) @ (SCORES > NEUTRAL)
    for plot, example in zip(plots, examples, strict=True):
        evidence = panel.evidence.take(example.rows)
        silent = ~evidence.said
        excluded = ratio((evidence.rated_scores > NEUTRAL).sum(axis=0), (~silent).sum(axis=0))
        chances = (if_silent[evidence.tiers] * silent).clip(0, 1)
        error = np.sqrt((chances * (1 - chances)).sum(axis=0)) / len(evidence)
        imputed = example.ratings.satisfied[0]
        plot.bar(places - 0.2, excluded, 0.4, color=SAID, label="missing excluded")
        plot.bar(places + 0.2, imputed, 0.4, yerr=error, color=SILENT, label="imputed")
        plot.set_xticks(places, tables.attributes, parse_math=False)
        plot.set(title=example.title, ylim=(0, 1))
    figure.legend(*plots[0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
    return _png(figure)
