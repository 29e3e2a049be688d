"""The absa-train command. Each subcommand imports its libraries only when it runs."""

import sys
from collections.abc import Sequence
from typing import Annotated, NoReturn

import typer

from absa_tui import __version__
from absa_tui.base.console import say
from absa_tui.base.errors import UserError
from trainer.commands import (
    compare,
    evaluate,
    extra,
    fit,
    impute,
    meanings,
    norms,
    rebuild,
    suggest,
)

MENDABLE, INTERRUPTED = 2, 130  # exit statuses
_HELP = ["-h", "--help"]

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": _HELP},
)
for command in (
    fit.fit,
    suggest.suggest,
    evaluate.evaluate,
    impute.impute,
    impute.calibrate,
    impute.check_ratings,
    norms.norms,
    meanings.meanings,
    compare.compare,
    compare.compare_reviews,
    compare.sweep,
    compare.vocabulary,
    rebuild.fetch,
    rebuild.reproduce,
):
    app.command()(command)


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"absa-train {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_show_version)
    ] = False,
) -> None:
    """Make, measure and compare the models that absa-tui uses."""


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    arguments = sys.argv[1:] if arguments is None else arguments
    if not extra.is_installed() and {*_HELP, "--version"}.isdisjoint(arguments):
        say(f"absa-train needs its extra libraries. Install them with: {extra.install_line()}")
        sys.exit(MENDABLE)
    try:
        status = app(
            arguments or ["--help"],
            prog_name="absa-train",
            standalone_mode=False,
            windows_expand_args=False,
        )
    except UserError as error:
        for line in str(error).split("\n"):
            say(f"absa-train: {line}")
        status = MENDABLE
    except typer.TyperException as error:
        say(f"absa-train: {error.format_message().rstrip('.')}. See absa-train --help.")
        status = MENDABLE
    except (KeyboardInterrupt, typer.Abort):
        status = INTERRUPTED
    if status == INTERRUPTED:
        resumes = arguments[:1] in (["fit"], ["reproduce"])
        say("Stopped. The same command resumes." if resumes else "Stopped.")
    sys.exit(status or 0)
