"""Every measurement of the ratings, as the Markdown tables of docs/rating-accuracy.md."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from absa_tui.ratings import Tables
from absa_tui.ratings.arrays import Floats
from absa_tui.scoring.predicted import Predictor
from trainer.imputation.borrowing import lend, portable
from trainer.imputation.fitting import Imputation, fit_imputation
from trainer.imputation.measures import Comparison, Trial, fold_samples, fold_tables
from trainer.imputation.panel import FOLDS
from trainer.imputation.report import markdown, number

FEWEST_BUSINESSES = 20  # for an attribute to enter the averages
SHORT = 800  # characters

Row = list[str]
Estimate = Callable[[Comparison], Floats]

ESTIMATES: dict[str, Estimate] = {
    "mentions only": lambda c: c.mentioned,
    "mentions only, linearly calibrated": lambda c: c.calibrated(c.mentioned),
    "`paper`": lambda c: c.paper,
    "`paper`, linearly calibrated": lambda c: c.calibrated(c.paper),
    "stars alone, linearly calibrated": lambda c: c.calibrated(c.stars),
    "`corrected`": lambda c: c.corrected,
}


def measurements(fitted: Mapping[str, Imputation], seed: int = 0) -> Iterator[str]:
    trials = {domain: _trials(imputation) for domain, imputation in fitted.items()}
    accuracy = ["RMSE", "beyond stars"]
    interval = ["coverage", "mean width"]
    sections: list[tuple[str, Row, Callable[[str], Iterator[Row]]]] = [
        ("Accuracy", ["estimate", *accuracy], lambda d: _methods(trials[d])),
        (
            "`corrected` by attribute",
            ["attribute", "businesses", *accuracy, "RMSE of stars alone", "RMSE of `satisfied`"],
            lambda d: _attributes(trials[d]),
        ),
        (
            "95% intervals",
            ["reviews", *interval, "by attribute", "without stars: coverage", "mean width"],
            lambda d: _intervals(_main(trials[d])),
        ),
        (
            "Poorly rated businesses",
            ["mean stars", "bias", "RMSE", "RMSE of stars alone", "coverage"],
            lambda d: _poor(_main(trials[d])),
        ),
        (
            "Transfer between sites",
            ["fitted on", "measured on", *accuracy, "RMSE of stars alone"],
            lambda d: _transfer(fitted[d], seed),
        ),
        (
            "Borrowing",
            ["borrower", "donor", *accuracy, *interval],
            lambda d: _borrowing(d, fitted, _main(trials[d])),
        ),
        (
            f"`predicted`, on reviews up to {SHORT} characters",
            ["rating", "reviews", "RMSE", "right when rounded", "commonest: RMSE", "right"],
            lambda d: _predicted(fitted[d]),
        ),
    ]
    for title, header, rows in sections:
        yield markdown(title, ["domain", *header], ([d, *row] for d in fitted for row in rows(d)))


def _trials(imputation: Imputation) -> list[Trial]:
    tables = fold_tables(imputation.tables, imputation.samples)
    return [Trial(imputation.panel, tables, name) for name in imputation.samples]


def _main(trials: Sequence[Trial]) -> list[Trial]:
    return [trial for trial in trials if len(trial.businesses()) >= FEWEST_BUSINESSES]


def _accuracy(compared: Sequence[Comparison], estimate: Estimate = lambda c: c.corrected) -> Row:
    scores = [(c.rmse(estimate(c)), c.beyond_stars(estimate(c))) for c in compared]
    rmse, beyond = np.mean(scores, axis=0)
    return [number(rmse, ".3f"), number(beyond)]


def _interval(compared: Sequence[Comparison]) -> Row:
    coverage, width = np.mean([(c.coverage, c.width) for c in compared], axis=0)
    return [number(coverage, ".1%"), number(width)]


def _stars_rmse(fitted_on: Sequence[Comparison], compared: Sequence[Comparison]) -> str:
    lines = [np.polyfit(c.stars, c.truth, 1) for c in fitted_on]
    errors = [c.rmse(np.polyval(line, c.stars)) for line, c in zip(lines, compared, strict=True)]
    return number(float(np.mean(errors)), ".3f")


def _methods(trials: Sequence[Trial]) -> Iterator[Row]:
    compared = [trial.whole() for trial in _main(trials)]
    for name, estimate in ESTIMATES.items():
        rmse, beyond = _accuracy(compared, estimate)
        yield [name, rmse, "none" if name.startswith("stars") else beyond]
    yield ["`corrected`, stars hidden", *_accuracy([t.whole(stars=False) for t in _main(trials)])]


def _attributes(trials: Sequence[Trial]) -> Iterator[Row]:
    for trial in trials:
        c = trial.whole()
        stars_alone = number(c.rmse(c.calibrated(c.stars)), ".3f")
        satisfied = number(np.sqrt(np.mean((c.satisfied - c.truly_satisfied) ** 2)), ".1%")
        yield [trial.attribute, str(len(c.truth)), *_accuracy([c]), stars_alone, satisfied]


def _intervals(trials: Sequence[Trial]) -> Iterator[Row]:
    for size in (10, 30, 100):
        compared = [trial.sampled(size) for trial in trials]
        each = sorted(c.coverage for c in compared)
        starless = [trial.sampled(size, stars=False) for trial in trials]
        yield [
            str(size),
            *_interval(compared),
            f"{each[0]:.1%}–{each[-1]:.1%}",
            *_interval(starless),
        ]


def _poor(trials: Sequence[Trial]) -> Iterator[Row]:
    real = [trial.whole() for trial in trials]
    for stars in (2.0, 2.5, 3.0, 3.5):
        compared = [trial.poor(stars) for trial in trials]
        bias = np.mean([c.corrected - c.truth for c in compared])
        errors = [_accuracy(compared)[0], _stars_rmse(real, compared)]
        yield [f"{stars:.1f}", f"{bias:+.3f}", *errors, _interval(compared)[0]]


def _transfer(imputation: Imputation, seed: int) -> Iterator[Row]:
    """Neither the predictor nor the calibration sees a review of the site measured."""
    panel = imputation.panel
    empty = Tables(imputation.tables.attributes)
    for code, site in enumerate(panel.site_names):
        unseen = panel.take(panel.sites == code)
        seen = fit_imputation(panel.take(panel.sites != code), empty, None, seed=seed)
        predicted = Predictor(seen.predictor, panel.evidence.attributes)(unseen.features)
        unseen = unseen.with_predicted(predicted)
        fitted_on, compared = (
            [Trial(part, [seen.tables] * FOLDS, name).whole() for name in seen.samples]
            for part in (seen.panel, unseen)
        )
        others = ", ".join(name for name in panel.site_names if name != site)
        yield [others, site, *_accuracy(compared), _stars_rmse(fitted_on, compared)]


def _borrowing(
    domain: str, fitted: Mapping[str, Imputation], trials: Sequence[Trial]
) -> Iterator[Row]:
    """Each attribute in turn has its sub-ratings withheld from the calibration."""
    imputation = fitted[domain]
    bare = Tables(imputation.tables.attributes)
    folds = list(fold_samples(portable(imputation.samples)))

    def row(borrower: str, donor: str, compared: Sequence[Comparison]) -> Row:
        return [borrower, donor, *_accuracy(compared), *_interval(compared)]

    yield row("all", "none: own sub-ratings", [trial.whole() for trial in trials])
    borrowed = []
    for trial in trials:
        lent = [lend({n: s for n, s in others.items() if n != trial.attribute}) for others in folds]
        borrowed.append(replace(trial, tables=[replace(bare, generic=c) for c in lent]).whole())
        yield row(trial.attribute, "best-tested of the others", borrowed[-1:])
    yield row("all", "best-tested of the others", borrowed)
    for trial in trials:
        for source, other in fitted.items():
            if source != domain and trial.attribute in other.samples:
                tables = replace(bare, generic=lend(portable(other.samples), [trial.attribute]))
                compared = replace(trial, tables=[tables] * FOLDS).whole()
                yield row(trial.attribute, f"{source} {trial.attribute}", [compared])


def _predicted(imputation: Imputation) -> Iterator[Row]:
    panel = imputation.panel
    short = panel.take(panel.lengths <= SHORT)
    given = np.column_stack([short.truth, short.evidence.stars])
    for column, name in enumerate(short.evidence.attributes):
        known = ~np.isnan(given[:, column])
        if known.any():
            truth = given[known, column]
            values, counts = np.unique(truth, return_counts=True)
            row = [name, f"{len(truth):,}"]
            for guess in (short.evidence.predicted[known, column], values[counts.argmax()]):
                row.append(f"{np.sqrt(np.mean((guess - truth) ** 2)):.3f}")
                row.append(f"{np.mean(np.floor(guess + 0.5) == truth):.1%}")
            yield row
