"""The command that gives a pack its norms."""

from pathlib import Path
from typing import Annotated

from typer import Option

from absa_tui.analysis.options import pairs
from trainer.commands.options import (
    ColumnOption,
    OverwritePack,
    PackOption,
    ReviewFiles,
    read_files,
)
from trainer.commands.outputs import check_writable
from trainer.progress import console


def norms(
    files: ReviewFiles,
    model: PackOption,
    out: Annotated[Path, Option(help="Where the pack with new norms goes.", metavar="DIR")],
    source: Annotated[
        list[str] | None,
        Option(help="The review site of a file that names none. Repeatable.", metavar="FILE=SITE"),
    ] = None,
    column: ColumnOption = None,
    overwrite: OverwritePack = False,
) -> None:
    """Learn what is typical from many businesses' reviews, for users who load only one."""
    from absa_tui.pack import load_pack
    from trainer.norms import with_norms
    from trainer.packs import check_destination, write_with_card

    pack = load_pack(model)
    check_destination(out, overwrite=overwrite or out.resolve() == pack.folder.resolve())
    check_writable(out)
    sources = {Path(name).name: site for name, site in pairs(source, "--source FILE=SITE")}
    write_with_card(with_norms(pack, read_files(files, column, pack), sources), out)
    console.print(f"Wrote {out}")
