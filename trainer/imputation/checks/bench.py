"""A fitted domain, fitted again without each fold, and the figures that its tables share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from absa_tui.base.arrays import Flags, Floats
from absa_tui.ratings import Imputed, Tables, impute
from trainer.imputation.checks.trial import Comparison, RatingTrial
from trainer.imputation.fitting import Fitted, calibrated
from trainer.imputation.panel import FOLDS, Panel
from trainer.imputation.report import number
from trainer.imputation.settings import FitSettings

FEWEST_BUSINESSES = 10  # for an attribute to enter a source's averages

FigureRow = list[str]
Estimate = Callable[[Comparison], Floats]


@dataclass(frozen=True)
class Bench:
    fitted: Fitted
    settings: FitSettings
    folds: Sequence[int]  # those that are measured
    seed: int = 0

    @cached_property
    def panel(self) -> Panel:
        """The sub-rated reviews."""
        return self.fitted.panel.take(self.fitted.panel.subrated)

    @cached_property
    def measured(self) -> Flags:
        return np.isin(self.panel.folds, self.folds)

    @cached_property
    def sources(self) -> list[str]:
        return [source for source in np.unique(self.panel.sources).tolist() if self.trials(source)]

    @cached_property
    def tables(self) -> dict[int, Tables]:
        """By fold, those fitted without it."""
        bare = Tables(self.fitted.tables.attributes, self.fitted.tables.paper)
        tables = {}
        for fold in self.folds:
            others = np.arange(FOLDS) != fold
            samples = {name: one.in_folds(others) for name, one in self.fitted.samples.items()}
            panel = self.panel.take(self.panel.folds != fold)
            tables[fold] = calibrated(bare, panel, samples, self.settings)
        return tables

    @cached_property
    def imputed(self) -> dict[int, Imputed]:
        return {fold: impute(self.panel.evidence, own) for fold, own in self.tables.items()}

    @cached_property
    def starless(self) -> dict[int, Imputed]:
        evidence = self.panel.evidence.without_stars()
        return {fold: impute(evidence, own) for fold, own in self.tables.items()}

    def trials(
        self, source: str | None = None, imputed: Mapping[int, Imputed] | None = None
    ) -> list[RatingTrial]:
        """Of one source or all, for each attribute that enough businesses have sub-ratings of."""
        among = self.measured & (self.panel.sources == source if source else True)
        every = [
            RatingTrial(self.panel, imputed or self.imputed, a, among) for a in self.fitted.samples
        ]
        return [trial for trial in every if len(trial.businesses()) >= FEWEST_BUSINESSES]

    def line_rmse(self, trials: Sequence[RatingTrial], estimate: Estimate) -> str:
        """Of an estimate through its source's own best line, fitted on all the other folds."""
        errors = []
        for trial in trials:
            every = dict.fromkeys(range(FOLDS), self.imputed[self.folds[0]])
            alike = np.isin(self.panel.sources, self.panel.sources[trial.among])
            compared = replace(trial, imputed=every, among=alike).whole()
            held = np.isin(compared.folds, self.folds)
            errors.append(compared.take(held).rmse(compared.calibrated(estimate(compared))[held]))
        return number(float(np.mean(errors)), ".3f")


def corrected(compared: Comparison) -> Floats:
    return compared.corrected


def rmse(compared: Sequence[Comparison], estimate: Estimate = corrected) -> str:
    return number(float(np.mean([one.rmse(estimate(one)) for one in compared])), ".3f")


def beyond_stars(compared: Sequence[Comparison], estimate: Estimate = corrected) -> str:
    return number(float(np.mean([one.beyond_stars(estimate(one)) for one in compared])))


def bias(compared: Sequence[Comparison]) -> str:
    return number(float(np.mean([one.bias for one in compared])), "+.2f")


def intervals(compared: Sequence[Comparison]) -> FigureRow:
    """Their coverage and mean width."""
    coverage, width = np.mean([(one.coverage, one.width) for one in compared], axis=0)
    return [number(coverage, ".1%"), number(width)]
