"""The paper's Tables 6, 8 and 9, for the reviews at hand."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from absa_tui.base.arrays import Flags
from absa_tui.ratings import Ratings, Tables, impute, rate
from absa_tui.ratings.evidence import HIGH_TIER, LOW_TIER
from trainer.evaluation.markdown import markdown_table
from trainer.imputation.panel import Panel

TIER_TITLES = {"pooled": "all tiers", "low": "low-end", "high": "high-end"}


@dataclass(frozen=True)
class WorkedExample:
    """One business, rated by the paper's method alone."""

    title: str
    rows: Flags
    ratings: Ratings


def markdown(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return f"### {title}\n\n{markdown_table(header, list(rows))}\n"


def number(value: float, form: str = ".2f") -> str:
    return "–" if np.isnan(value) else format(value, form)


def _by_tier(panel: Panel) -> dict[str, Flags]:
    """The reviews of each known tier that has any, by its title."""
    tiers = panel.evidence.tiers
    pools = {TIER_TITLES["low"]: tiers == LOW_TIER, TIER_TITLES["high"]: tiers == HIGH_TIER}
    return {title: rows for title, rows in pools.items() if rows.any()}


def examples(panel: Panel, tables: Tables, seed: int) -> list[WorkedExample]:
    """The most reviewed business of each tier, or without tiers the most reviewed of all."""
    pools = _by_tier(panel) or {"most reviewed": np.ones(len(panel.truth), bool)}
    paper_only = Tables(tables.attributes, tables.paper)
    found = []
    for title, pool in pools.items():
        rows = pool & (panel.businesses == np.bincount(panel.businesses[pool]).argmax())
        ratings = rate(impute(panel.evidence, paper_only), np.where(rows, 0, -1), 1, seed)
        found.append(WorkedExample(f"{title} business ({rows.sum():,} reviews)", rows, ratings))
    return found


def presence_table(panel: Panel) -> str:
    evidence = panel.evidence
    is_present = evidence.counts > 0
    shares = {"all": is_present.mean(axis=0)}
    shares |= {title: is_present[rows].mean(axis=0) for title, rows in _by_tier(panel).items()}
    return markdown(
        "Table 6: presence of attributes in reviews",
        ["attribute", *shares],
        (
            [name, *(f"{share[column]:.1%}" for share in shares.values())]
            for column, name in enumerate(evidence.scheme.rated)
        ),
    )


def imputation_table(tables: Tables) -> str:
    return markdown(
        "Table 8: imputation for missing attributes (probability of each score)",
        ["attribute", "tier", *"12345"],
        (
            [name, TIER_TITLES[tier], *(f"{chance:.2f}" for chance in chances)]
            for name, table in tables.paper.items()
            for tier, chances in table.items()
        ),
    )


def scores_table(example: WorkedExample) -> str:
    rated = example.ratings
    columns = rated.mentioned[0], rated.paper[0], rated.paper_se[0], rated.mentions[0]
    return markdown(
        f"Table 9: average attribute scores, {example.title}",
        ["attribute", "missing excluded", "imputed", "standard error", "present"],
        (
            [name, number(said), number(mean), number(error, ".3f"), f"{n / rated.reviews[0]:.1%}"]
            for name, said, mean, error, n in zip(rated.attributes, *columns, strict=True)
        ),
    )
