"""Everything that a pack learns from whole reviews, in one step."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from absa_tui.base.errors import UserError
from absa_tui.pack import Pack
from absa_tui.ratings import Tables
from absa_tui.ratings.tables import Calibration
from trainer.imputation.borrowing import lend, portable
from trainer.imputation.calibration import Samples, calibrate, subrated_samples
from trainer.imputation.figures import coefficients_figure, satisfied_figure
from trainer.imputation.panel import TRUTH_PREFIX, Panel, load_panel
from trainer.imputation.predictor import fit_predictor
from trainer.imputation.regression import PaperFit, fit_paper
from trainer.imputation.report import examples, imputation_table, presence_table, scores_table
from trainer.progress import console

RECIPE = Path(__file__).with_name("recipe.toml")

RATINGS_TO_REPLACE_PREDICTOR = 5000  # of one attribute; fewer would make a worse one


@dataclass(frozen=True)
class Imputation:
    panel: Panel  # where the predictor is new, with its out-of-fold predictions
    paper: PaperFit
    samples: dict[str, Samples]
    tables: Tables
    predictor: bytes | None
    notes: list[str]


def fit_imputation(
    panel: Panel, known: Tables, predictor: bytes | None, *, min_reviews: int = 2, seed: int = 0
) -> Imputation:
    """Whatever these reviews cannot teach is kept from the `known` tables and `predictor`."""
    paper = fit_paper(panel.evidence, panel.businesses, panel.reviewers, min_reviews)
    notes = list(paper.notes)

    ratings = (~np.isnan(panel.truth)).sum(axis=0)
    scarce = ratings < RATINGS_TO_REPLACE_PREDICTOR
    # A calibration that is kept needs its attribute predicted as before.
    own = [name in known.calibrations and not known.is_borrowed(name) for name in known.attributes]
    imitated = scarce & own
    taught = replace(panel, truth=np.where(imitated, panel.evidence.predicted[:, :-1], panel.truth))
    if (not predictor or not scarce.all()) and (fitted := fit_predictor(taught, seed)):
        predictor = fitted.stored
        panel = panel.with_predicted(fitted.out_of_fold)
        notes.append("Fitted the predictor of ratings from text.")
    elif predictor:
        notes.append("Kept the pack's predictor of ratings from text.")

    samples = subrated_samples(panel)
    learned = paper.tables
    if not (samples or learned):
        raise UserError(
            f"Too little to learn from: {np.isfinite(panel.evidence.stars).sum():,} of these "
            "reviews have stars and English text. Give a few hundred or more."
        )
    if unplaced := [name for name in known.attributes if name not in learned]:
        notes.append(f"Too few mentions or silences for a new table of: {', '.join(unplaced)}.")
    tables = Tables(
        known.attributes,
        known.paper | learned,
        known.calibrations | {name: calibrate(sample) for name, sample in samples.items()},
        known.generic or (lend(portable(samples)) if samples else None),
    )
    notes.append(
        f"Calibrated on sub-ratings: {', '.join(samples)}."
        if samples
        else f"No {TRUTH_PREFIX}ATTRIBUTE sub-ratings: any calibration in the pack is kept."
    )
    return Imputation(panel, paper, samples, tables, predictor, notes)


def paper_results(imputation: Imputation, seed: int) -> tuple[str, dict[str, bytes]]:
    """Tables 6, 8 and 9 as Markdown, and Figures 11 and 12 by file name."""
    panel, tables = imputation.panel, imputation.tables
    shown = examples(panel, tables, seed)
    printed = [presence_table(panel), imputation_table(tables), *map(scores_table, shown)]
    figures = {"figure-12-satisfied.png": satisfied_figure(panel, tables, shown)}
    if imputation.paper.estimates:
        figures["figure-11-coefficients.png"] = coefficients_figure(imputation.paper)
    return "\n".join(printed), figures


def read_recipe() -> dict[str, dict[str, Any]]:
    return tomllib.loads(RECIPE.read_text("utf-8"))


def fit_domains(packs: Mapping[str, Pack], data: Path, seed: int = 0) -> dict[str, Imputation]:
    """Fit the recipe's domains afresh, whatever tables their packs hold now."""
    fitted: dict[str, Imputation] = {}
    for domain, recipe in read_recipe().items():
        pack = packs[domain]
        paths = [data / name for name in recipe["reviews"]]
        panel = load_panel(paths, pack, site_column=recipe.get("site_column"))
        console.print(f"Fitting the {domain} tables on {len(panel.truth):,} reviews")
        lent: dict[str, Calibration] = {
            borrower: replace(
                lend(portable(fitted[source].samples), [donor]), donor=f"{source} {donor}"
            )
            for borrower, (source, donor) in recipe.get("donors", {}).items()
        }
        known = replace(Tables.from_json(None, pack.attributes), calibrations=lent)
        fitted[domain] = fit_imputation(panel, known, None, seed=seed)
    return fitted
