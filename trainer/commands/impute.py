"""The commands that learn what silence means, and measure the ratings that result."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, echo

from trainer.commands.options import (
    ColumnOption,
    OverwritePack,
    PackOption,
    ReviewFiles,
    Seed,
    read_files,
)
from trainer.commands.outputs import check_writable
from trainer.progress import console

if TYPE_CHECKING:
    from absa_tui.pack import Pack

Data = Annotated[Path, Argument(help="The data folder, which holds reviews/.")]
RecipeOption = Annotated[
    Path | None, Option(help="Default: the bundled packs' own.", metavar="FILE")
]
Tuning = Annotated[
    bool, Option("--tuning", help="Measure the folds that settings are chosen on, not the others.")
]


def impute(
    files: ReviewFiles,
    model: PackOption,
    out: Annotated[Path, Option(help="Where the pack with new tables goes.", metavar="DIR")],
    column: ColumnOption = None,
    min_reviews: Annotated[
        int, Option(min=1, help="Reviews that a reviewer needs to enter the paper's regression.")
    ] = 2,
    seed: Seed = 0,
    overwrite: OverwritePack = False,
) -> None:
    """Fit a pack's imputation tables, and calibrate it on any sub-ratings."""
    from absa_tui.base.storage import replacing
    from absa_tui.pack import PREDICTOR, load_pack
    from absa_tui.ratings import Tables
    from trainer.datasets.recipe import read_recipe
    from trainer.packs import check_destination, write_tables

    pack = load_pack(model)
    check_destination(out, overwrite=overwrite or out.resolve() == pack.folder.resolve())
    check_writable(out)
    reviews = read_files(files, column, pack)

    from trainer.imputation.fitting import fit_imputation
    from trainer.imputation.panel import whole_panel
    from trainer.imputation.paper_results import paper_results
    from trainer.imputation.settings import FitSettings

    fitted = fit_imputation(
        whole_panel(reviews, pack),
        Tables.from_json(pack.tables, pack.attributes),
        pack.files.get(PREDICTOR),
        FitSettings.of(read_recipe()),
        min_reviews=min_reviews,
        seed=seed,
    )
    printed, figures = paper_results(fitted, seed)
    write_tables(pack, out, fitted.tables.to_json(), fitted.predictor)
    for name, picture in figures.items():
        with replacing(out / name) as partial:
            partial.write_bytes(picture)
    echo(printed)
    console.print("\n".join(fitted.notes))
    console.print(f"Wrote {out}, with {' and '.join(sorted(figures))}")


def calibrate(
    data: Data,
    pack: Annotated[Path, Option(help="The pack's folder; it is changed in place.", metavar="DIR")],
    domain: Annotated[str | None, Option(help="In the recipe. Default: the pack's name.")] = None,
    recipe: RecipeOption = None,
    seed: Seed = 0,
    tuning: Tuning = False,
) -> None:
    """Fit a bundled pack's predictor, tables and calibration afresh, and measure its ratings."""
    from absa_tui.pack import load_pack

    loaded = load_pack(pack)
    _fit_and_measure(loaded, domain or loaded.name, data, recipe, seed, tuning=tuning, out=pack)


def check_ratings(
    data: Data,
    packs: Annotated[
        Path | None,
        Option(help="A folder with a pack per domain. Default: the bundled ones.", metavar="DIR"),
    ] = None,
    recipe: RecipeOption = None,
    seed: Seed = 0,
    tuning: Tuning = False,
) -> None:
    """Measure the ratings as `calibrate` does, for every domain, and change no pack."""
    from absa_tui.pack import BUNDLED, bundled_domains, load_pack

    for domain in bundled_domains():
        pack = load_pack((packs or BUNDLED) / domain)
        _fit_and_measure(pack, domain, data, recipe, seed, tuning=tuning, out=None)


def _fit_and_measure(
    pack: "Pack",
    domain: str,
    data: Path,
    recipe: Path | None,
    seed: int,
    *,
    tuning: bool,
    out: Path | None,
) -> None:
    from trainer.datasets.recipe import RECIPE, read_recipe
    from trainer.imputation.checks.bench import Bench
    from trainer.imputation.checks.tables import planted_tables, sub_rating_tables
    from trainer.imputation.fitting import fit_domain
    from trainer.imputation.panel import FOLDS
    from trainer.imputation.settings import FitSettings
    from trainer.packs import with_tables, write_tables

    settings = FitSettings.of(read_recipe(recipe or RECIPE))
    fitted = fit_domain(pack, domain, settings, data, seed)
    console.print("\n".join(fitted.notes))
    if out:
        write_tables(pack, out, fitted.tables.to_json(), fitted.predictor)
        console.print(f"Wrote {out}")
    folds = [fold for fold in range(FOLDS) if (fold in settings.settings_folds) == tuning]
    for table in sub_rating_tables(Bench(fitted, settings, folds, seed), domain.title()):
        echo(table)
    pack = with_tables(pack, fitted.tables.to_json(), fitted.predictor)
    for table in planted_tables(pack, domain.title(), settings.domain(domain), data):
        echo(table)
