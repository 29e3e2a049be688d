"""The absa-train command."""

import sys

import typer

from absa_tui.errors import UserError
from trainer.commands import compare, evaluate, impute, rebuild
from trainer.progress import console

app = typer.Typer(
    help="Make, measure and compare the models that absa-tui uses.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
for command in (
    evaluate.evaluate,
    impute.impute,
    impute.check_ratings,
    compare.compare,
    compare.compare_reviews,
    compare.sweep,
    compare.vocabulary,
    rebuild.fetch,
    rebuild.reproduce,
):
    app.command()(command)


def main() -> None:
    try:
        app()
    except UserError as error:
        console.print(f"absa-train: {error}")
        sys.exit(2)
