"""The command that makes the table of word meanings."""

from pathlib import Path
from typing import Annotated

from typer import Option

from trainer.progress import console


def meanings(
    data: Annotated[Path, Option(help="The data folder.", metavar="DIR", exists=True)],
    out: Annotated[Path, Option(help="The folder of the bundled packs.", metavar="DIR")],
) -> None:
    """Make the table of word meanings by which the app finds a user's own topics."""
    from absa_tui.pack.meanings import MEANINGS
    from trainer.meanings import write_meanings

    write_meanings(data, out)
    console.print(f"Wrote {out / MEANINGS}")
