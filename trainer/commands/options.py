"""Arguments that several commands take."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from absa_tui.analysis.options import pairs
from absa_tui.base.read_options import ReadOptions

ReviewFiles = Annotated[list[Path], Argument(help="Review files or folders.", metavar="REVIEWS...")]
ColumnOption = Annotated[
    list[str] | None, Option(help="What a column holds. Repeatable.", metavar="ROLE=NAME")
]
Seed = Annotated[int, Option(min=0, max=2**31, help="Decides samples, splits and first weights.")]


def read_options(columns: list[str] | None) -> ReadOptions:
    return ReadOptions(dict(pairs(columns, "--column ROLE=NAME")))
