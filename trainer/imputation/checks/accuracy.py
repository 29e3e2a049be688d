"""How close ratings come to sub-ratings, on sources and attributes that the fit has seen."""

from collections.abc import Iterator

import numpy as np

from trainer.imputation.checks.bench import (
    Bench,
    Estimate,
    FigureRow,
    beyond_stars,
    bias,
    intervals,
    rmse,
)
from trainer.imputation.predictor import FEWEST_RATINGS
from trainer.imputation.report import number

SHORT = 800  # characters
FEWEST_LARGE = 5  # businesses, to draw samples from

_BASELINES: dict[str, Estimate] = {
    "mentions only": lambda compared: compared.mentioned,
    "`paper`": lambda compared: compared.paper,
}


def by_source(bench: Bench) -> Iterator[FigureRow]:
    for source in [*bench.sources, None]:
        trials = bench.trials(source)
        compared = [trial.whole() for trial in trials]
        yield [
            source or "all",
            str(max(len(one.truth) for one in compared)),
            rmse(compared),
            bias(compared),
            *intervals(compared),
            bench.line_rmse(trials, lambda one: one.stars),
            rmse(compared, lambda one: one.stars),
        ]


def by_method(bench: Bench) -> Iterator[FigureRow]:
    trials = bench.trials()
    compared = [trial.whole() for trial in trials]
    for name, estimate in _BASELINES.items():
        line = bench.line_rmse(trials, estimate)
        yield [name, rmse(compared, estimate), line, beyond_stars(compared, estimate)]
    stars = rmse(compared, lambda one: one.stars), bench.line_rmse(trials, lambda one: one.stars)
    yield ["stars alone", *stars, "none"]
    yield ["`corrected`", rmse(compared), "", beyond_stars(compared)]
    hidden = [trial.whole() for trial in bench.trials(imputed=bench.starless)]
    yield ["`corrected`, stars hidden", rmse(hidden), "", beyond_stars(hidden)]


def by_attribute(bench: Bench) -> Iterator[FigureRow]:
    for trial in bench.trials():
        one = trial.whole()
        satisfied = np.sqrt(np.mean((one.satisfied - one.truly_satisfied) ** 2))
        yield [
            trial.attribute,
            str(len(one.truth)),
            rmse([one]),
            beyond_stars([one]),
            bench.line_rmse([trial], lambda one: one.stars),
            number(satisfied, ".1%"),
        ]


def by_size(bench: Bench) -> Iterator[FigureRow]:
    for source in bench.sources:
        for size in (10, 30, 100):
            row = [source, str(size)]
            for imputed in (bench.imputed, bench.starless):
                trials = bench.trials(source, imputed)
                ample = [trial for trial in trials if len(trial.large(size)) >= FEWEST_LARGE]
                row += intervals([trial.sampled(size) for trial in ample]) if ample else []
            if row[2:]:
                yield row


def poorly_rated(bench: Bench) -> Iterator[FigureRow]:
    for stars in (2.0, 2.5, 3.0, 3.5):
        compared = [trial.poor(stars) for trial in bench.trials()]
        raw = rmse(compared, lambda one: one.stars)
        yield [f"{stars:.1f}", bias(compared), rmse(compared), raw, intervals(compared)[0]]


def predicted(bench: Bench) -> Iterator[FigureRow]:
    panel = bench.fitted.panel
    short = panel.take((panel.lengths <= SHORT) & np.isin(panel.folds, bench.folds))
    given = np.column_stack([short.truth, short.evidence.stars])
    for column, name in enumerate(short.evidence.scheme.attributes):
        known = given[:, column] % 1 == 0  # some sources' stars are not whole
        if known.sum() >= FEWEST_RATINGS:
            truth = given[known, column]
            values, counts = np.unique(truth, return_counts=True)
            row = [name, f"{len(truth):,}"]
            for guess in (short.evidence.predicted[known, column], values[counts.argmax()]):
                row.append(f"{np.sqrt(np.mean((guess - truth) ** 2)):.3f}")
                row.append(f"{np.mean(np.floor(guess + 0.5) == truth):.1%}")
            yield row
