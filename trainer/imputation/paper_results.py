"""The paper's tables and figures, for the reviews that a pack was just fitted on."""

from trainer.imputation.figures import coefficients_figure, satisfied_figure
from trainer.imputation.fitting import Fitted
from trainer.imputation.report import examples, imputation_table, presence_table, scores_table


def paper_results(fitted: Fitted, seed: int) -> tuple[str, dict[str, bytes]]:
    """Tables 6, 8 and 9 as Markdown, and Figures 11 and 12 by file name."""
    panel, tables = fitted.panel, fitted.tables
    shown = examples(panel, tables, seed)
    printed = [presence_table(panel), imputation_table(tables), *map(scores_table, shown)]
    figures = {"figure-12-satisfied.png": satisfied_figure(panel, tables, shown)}
    if fitted.paper.estimates:
        figures["figure-11-coefficients.png"] = coefficients_figure(fitted.paper)
    return "\n".join(printed), figures
