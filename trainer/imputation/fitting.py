"""Everything that a pack learns from whole reviews, in one step."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from absa_tui.base.errors import UserError
from absa_tui.pack import Pack
from absa_tui.ratings import Tables
from trainer.imputation.blend import fit_blend
from trainer.imputation.calibration import Samples, calibrate, subrated_samples
from trainer.imputation.panel import TRUTH_PREFIX, Panel
from trainer.imputation.predictor import FittedPredictor, fit_predictor
from trainer.imputation.regression import PaperFit, fit_paper
from trainer.imputation.sampling import recipe_panel
from trainer.imputation.settings import FitSettings
from trainer.imputation.usual import fit_usual
from trainer.progress import console

RATINGS_TO_REPLACE_PREDICTOR = 5000  # of one attribute; fewer would make a worse one


@dataclass(frozen=True)
class Fitted:
    panel: Panel  # where the predictor is new, with its out-of-fold predictions
    paper: PaperFit
    samples: dict[str, Samples]
    tables: Tables
    predictor: bytes | None
    notes: list[str]


def fit_domain(pack: Pack, domain: str, settings: FitSettings, data: Path, seed: int = 0) -> Fitted:
    """Fit one of the recipe's domains afresh, whatever tables its pack holds now."""
    own = settings.domain(domain)
    panel = recipe_panel(pack, own.files, data)
    console.print(f"Fitting the {domain} ratings on {len(panel.truth):,} reviews")
    known = Tables(pack.scheme.rated, sub_rating_names=own.sub_rating_names)
    return fit_imputation(panel, known, None, settings, seed=seed)


def fit_imputation(
    panel: Panel,
    known: Tables,
    predictor: bytes | None,
    settings: FitSettings,
    *,
    min_reviews: int = 2,
    seed: int = 0,
) -> Fitted:
    """Whatever these reviews cannot teach is kept from the `known` tables and `predictor`."""
    paper = fit_paper(panel.evidence, panel.businesses, panel.reviewers, min_reviews)
    notes = list(paper.notes)
    if new := _new_predictor(panel, known, predictor, settings, seed):
        predictor, panel = new.stored, panel.with_predicted(new.out_of_fold)
        notes.append("Fitted the predictor of ratings from text.")
    elif predictor:
        notes.append("Kept the pack's predictor of ratings from text.")

    samples, learned = subrated_samples(panel), paper.tables
    if not (samples or learned):
        raise UserError(
            f"Too little to learn from: {np.isfinite(panel.evidence.stars).sum():,} of these "
            "reviews have stars and text that the pack reads. Give a few hundred or more."
        )
    if unplaced := [name for name in known.attributes if name not in learned]:
        notes.append(f"Too few mentions or silences for a new table of: {', '.join(unplaced)}.")
    notes.append(
        f"Calibrated on sub-ratings: {', '.join(samples)}."
        if samples
        else f"No sub-ratings, as in {TRUTH_PREFIX}ATTRIBUTE: any calibration in the pack is kept."
    )
    tables = calibrated(replace(known, paper=known.paper | learned), panel, samples, settings)
    kept = {name: line for name, line in known.usual.items() if name not in samples}
    tables = replace(tables, usual=kept | fit_usual(panel, tables))
    return Fitted(panel, paper, samples, tables, predictor, notes)


def calibrated(
    known: Tables, panel: Panel, samples: dict[str, Samples], settings: FitSettings
) -> Tables:
    """With a calibration from each sample, and a blend from them all unless there is one."""
    new = {name: calibrate(sample, settings.calibration) for name, sample in samples.items()}
    blend = known.blend or (fit_blend(panel, new, settings.blend) if new else None)
    return replace(known, calibrations=known.calibrations | new, blend=blend)


def _new_predictor(
    panel: Panel, known: Tables, old: bytes | None, settings: FitSettings, seed: int
) -> FittedPredictor | None:
    scarce = (~np.isnan(panel.truth)).sum(axis=0) < RATINGS_TO_REPLACE_PREDICTOR
    if old and scarce.all():
        return None
    # A calibration that is kept needs its attribute predicted as before.
    imitated = scarce & [name in known.calibrations for name in known.attributes]
    as_before = panel.evidence.predicted[:, panel.evidence.scheme.rated_columns]
    taught = replace(panel, truth=np.where(imitated, as_before, panel.truth))
    return fit_predictor(taught, settings.predictor, seed)
