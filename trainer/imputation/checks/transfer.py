"""How ratings hold on a source, or an attribute, whose sub-ratings the fit has not seen."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from absa_tui.ratings import Imputed, Tables, impute
from absa_tui.ratings.sub_ratings import adapted
from absa_tui.scoring.predicted import Predictor
from trainer.imputation.blend import fit_blend
from trainer.imputation.calibration import subrated_samples
from trainer.imputation.checks.bench import (
    FEWEST_BUSINESSES,
    Bench,
    FigureRow,
    beyond_stars,
    bias,
    intervals,
    rmse,
)
from trainer.imputation.checks.trial import FEWEST_SUBRATINGS, Comparison
from trainer.imputation.fitting import calibrated
from trainer.imputation.predictor import fit_predictor
from trainer.imputation.report import number
from trainer.imputation.usual import rate_businesses

OWN_REVIEWS = 200  # with sub-ratings, to adapt to


def unseen_sources(bench: Bench) -> Iterator[FigureRow]:
    """Neither the predictor nor the calibration sees a review of the source measured."""
    for source in bench.sources if len(bench.sources) > 1 else ():
        imputed = _fitted_without(bench, source)
        unseen = dict.fromkeys(bench.folds, imputed)
        # An attribute that no other source has sub-ratings of belongs to the borrowing table.
        learned = imputed.tables.calibrations
        trials = [trial for trial in bench.trials(source, unseen) if trial.attribute in learned]
        compared = [trial.whole() for trial in trials]
        taught = {fold: _adapted(bench, imputed, source, fold) for fold in bench.folds}
        again = [replace(trial, imputed=taught).whole() for trial in trials]
        raw = rmse(compared, lambda one: one.stars)
        coverage, coverage_again = intervals(compared)[0], intervals(again)[0]
        yield [source, rmse(compared), bias(compared), coverage, raw, rmse(again), coverage_again]


def _fitted_without(bench: Bench, source: str) -> Imputed:
    evidence, whole = bench.panel.evidence, bench.fitted.panel
    seen = whole.take(whole.sources != source)
    fitted = fit_predictor(seen, bench.settings.predictor, bench.seed)
    assert fitted, "the other sources have sub-rated reviews, and so stars"
    seen = seen.with_predicted(fitted.out_of_fold)
    tables = calibrated(Tables(evidence.scheme.rated), seen, subrated_samples(seen), bench.settings)
    predictor = Predictor(fitted.stored, evidence.scheme.attributes)
    predicted = predictor(bench.panel.features.astype(np.float32))
    return impute(replace(evidence, predicted=predicted), tables)


def _adapted(bench: Bench, imputed: Imputed, source: str, fold: int) -> Imputed:
    """As if some reviews of the source's other businesses had come with their sub-ratings."""
    panel = bench.panel
    others = np.flatnonzero((panel.sources == source) & (panel.folds != fold))
    shown = np.random.default_rng(fold).permutation(others)[:OWN_REVIEWS]
    sub_ratings = imputed.evidence.sub_ratings.copy()
    sub_ratings[shown] = panel.truth[shown]
    told = replace(imputed, evidence=replace(imputed.evidence, sub_ratings=sub_ratings))
    return adapted(told, np.where(panel.sources == source, panel.businesses, -1))


def borrowing(bench: Bench) -> Iterator[FigureRow]:
    """Each attribute in turn has its sub-ratings withheld, and is rated by the blend."""

    def row(name: str, compared: list[Comparison]) -> FigureRow:
        return [name, rmse(compared), bias(compared), beyond_stars(compared), *intervals(compared)]

    every = []
    for trial in bench.trials() if len(bench.fitted.samples) > 1 else ():
        imputed = {}
        for fold, tables in bench.tables.items():
            donors = {a: one for a, one in tables.calibrations.items() if a != trial.attribute}
            seen = bench.panel.take(bench.panel.folds != fold)
            blend = fit_blend(seen, donors, bench.settings.blend)
            imputed[fold] = impute(bench.panel.evidence, Tables(tables.attributes, blend=blend))
        every.append(replace(trial, imputed=imputed).whole())
        yield row(trial.attribute, every[-1:])
    if every:
        yield row("all", every)


def gaps(bench: Bench) -> Iterator[FigureRow]:
    """Of businesses that the line from stars to rating was fitted on, among others."""
    panel, tables = bench.fitted.panel, bench.fitted.tables
    ratings, stars, firsts = rate_businesses(panel, tables)
    measured = (ratings.reviews >= FEWEST_SUBRATINGS) & np.isin(panel.folds[firsts], bench.folds)
    for column, attribute in enumerate(tables.attributes):
        kept = measured & ratings.judged[:, column]
        gap, sources = ratings.gap[kept, column], panel.sources[firsts[kept]]
        names, counts = np.unique(sources, return_counts=True)
        means = [gap[sources == name].mean() for name in names[counts >= FEWEST_BUSINESSES]]
        if means:
            yield [
                f"{attribute} (borrowed)" if tables.is_borrowed(attribute) else attribute,
                f"{gap.mean():+.2f}",
                f"{np.mean(gap > 0):.0%}",
                f"{min(means):+.2f} to {max(means):+.2f}",
                number(np.corrcoef(ratings.corrected[kept, column], stars[kept])[0, 1]),
            ]
