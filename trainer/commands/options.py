"""Arguments that several commands take, and reading the reviews that they name."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from absa_tui.analysis.options import pairs
from absa_tui.analysis.settings import Settings
from absa_tui.base.read_options import ReadOptions

if TYPE_CHECKING:
    from absa_tui.pack import Pack
    from absa_tui.reviews import Reviews

ReviewFiles = Annotated[list[Path], Argument(help="Review files or folders.", metavar="REVIEWS...")]
ColumnOption = Annotated[
    list[str] | None, Option(help="What a column holds. Repeatable.", metavar="ROLE=NAME")
]
PackOption = Annotated[str, Option(help="restaurant, hotel or a pack's folder.", metavar="PACK")]
OverwritePack = Annotated[bool, Option("--overwrite", help="Replace a pack in DIR.")]
Seed = Annotated[int, Option(min=0, max=2**31, help="Decides samples, splits and first weights.")]


def by_short_name(paths: list[Path]) -> dict[str, Path]:
    """By the files' names, or by their whole paths if two share a name."""
    by_name = {path.name: path for path in paths}
    return by_name if len(by_name) == len(paths) else {str(path): path for path in paths}


def read_options(columns: list[str] | None) -> ReadOptions:
    return ReadOptions(dict(pairs(columns, "--column ROLE=NAME")))


def read_files(
    files: list[Path], columns: list[str] | None, pack: "Pack | None" = None
) -> "Reviews":
    """As the app reads them, with a model to tell which column holds what."""
    from absa_tui.analysis.reading import read

    return read(files, Settings(read_options(columns), model=pack.folder if pack else None))
