"""The tables, in the order of the page."""

from collections.abc import Callable, Iterator
from pathlib import Path

from absa_tui.pack import Pack
from trainer.imputation.checks import accuracy, planted, transfer
from trainer.imputation.checks.bench import Bench, FigureRow
from trainer.imputation.report import markdown
from trainer.imputation.settings import DomainSettings

_TABLES: list[tuple[str, str, Callable[[Bench], Iterator[FigureRow]]]] = [
    (
        "By source",
        "source; businesses; RMSE; bias; coverage; mean width; calibrated stars; raw stars",
        accuracy.by_source,
    ),
    (
        "A source left out of the fit",
        f"source; RMSE; bias; coverage; raw stars; with {transfer.OWN_REVIEWS} of its own: RMSE;"
        " coverage",
        transfer.unseen_sources,
    ),
    ("Methods", "estimate; RMSE; calibrated; beyond stars", accuracy.by_method),
    (
        "By attribute",
        "attribute; businesses; RMSE; beyond stars; calibrated stars; RMSE of `satisfied`",
        accuracy.by_attribute,
    ),
    (
        "Intervals of samples",
        "source; reviews; coverage; mean width; stars hidden: coverage; mean width",
        accuracy.by_size,
    ),
    (
        "Poorly rated businesses",
        "mean stars; bias; RMSE; raw stars; coverage",
        accuracy.poorly_rated,
    ),
    (
        "Sub-ratings withheld",
        "attribute; RMSE; bias; beyond stars; coverage; mean width",
        transfer.borrowing,
    ),
    (
        "Gaps",
        "attribute; mean gap; positive; mean by source; rating's correlation with stars",
        transfer.gaps,
    ),
    (
        f"`predicted`, on reviews up to {accuracy.SHORT} characters",
        "rating; reviews; RMSE; right when rounded; commonest: RMSE; right",
        accuracy.predicted,
    ),
]


def sub_rating_tables(bench: Bench, name: str) -> Iterator[str]:
    for title, header, rows in _TABLES:
        yield markdown(f"{name}: {title}", header.split("; "), rows(bench))


def planted_tables(pack: Pack, name: str, domain: DomainSettings, data: Path) -> Iterator[str]:
    yield markdown(
        f"{name}: Stars against words",
        [f"{planted.CONTRADICTING} reviews say", "stars", "attribute", "rating", "satisfied"],
        planted.contradictions(pack, domain.contradiction),
    )
    yield markdown(
        f"{name}: Changes",
        [
            "businesses loaded",
            "plants found",
            "and no other attribute",
            "runs with a false finding",
        ],
        planted.changes(pack, domain, data),
    )
