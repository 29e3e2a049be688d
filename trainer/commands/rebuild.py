"""absa-train fetch and absa-train reproduce"""

from pathlib import Path
from typing import Annotated

import typer

from trainer.commands.outputs import check_writable
from trainer.datasets import fetching
from trainer.progress import console

DataFolder = Annotated[Path, typer.Option(help="The data folder.")]


def fetch(
    data: DataFolder = Path("data"),
    sources: Annotated[
        Path, typer.Option(help="The table of pinned files.", show_default=False)
    ] = fetching.SOURCES,
    origin: Annotated[str, typer.Option(help="The server, or a mirror of it.")] = fetching.ORIGIN,
) -> None:
    """Download the public labelled sets into DATA/public, and check their checksums."""
    check_writable(data / "public")
    for path, downloaded in fetching.fetch(fetching.read_sources(sources), data / "public", origin):
        console.print(f"{path}: {'downloaded' if downloaded else 'already there'}")


def reproduce(
    data: DataFolder = Path("data"),
    out: Annotated[Path, typer.Option(help="Gets a pack per domain.")] = Path("packs"),
    work: Annotated[Path, typer.Option(help="Checkpoints; a rerun resumes.")] = Path("build/packs"),
    recipe: Annotated[Path | None, typer.Option(help="Default: the bundled packs' own.")] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace packs in OUT.")] = False,
) -> None:
    """Rebuild the bundled packs: teacher, student, calibration, tables, norms and cards."""
    from absa_tui.pack import CARD
    from trainer.datasets.recipe import RECIPE, check_data, read_recipe
    from trainer.datasets.review_files import read_review_files
    from trainer.evaluation.markdown import model_card
    from trainer.evaluation.report import evaluate_on_recipe
    from trainer.imputation.fitting import fit_domain
    from trainer.imputation.settings import FitSettings
    from trainer.meanings import write_meanings
    from trainer.norms import with_norms
    from trainer.packs import check_destination, with_tables, write_pack, write_shared
    from trainer.reproduction import Reproduction

    settings = read_recipe(recipe or RECIPE)
    check_data(settings, data)
    check_writable(work)
    for domain in settings["domains"]:
        check_destination(out / domain, overwrite=overwrite)
        check_writable(out / domain)
    reproduction, packs = Reproduction(settings, data, work), {}
    for domain, own in settings["domains"].items():
        pack = reproduction.pack(domain)
        fitted = fit_domain(pack, domain, FitSettings.of(settings), data, settings["seed"])
        pack = with_tables(pack, fitted.tables.to_json(), fitted.predictor)
        reviews = read_review_files(*(data / name for name in own["reviews"]))
        packs[domain] = with_norms(pack, reviews, own["sites"])
    write_meanings(data, out)
    for domain, pack in packs.items():
        card = model_card(pack, evaluate_on_recipe(pack, domain, settings, data))
        write_shared(pack, out)
        console.print(f"Wrote {write_pack(pack, out / domain, {CARD: card}).folder}")
