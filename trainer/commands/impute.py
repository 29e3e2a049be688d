"""The commands that learn what silence means, and measure the ratings that result."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

from trainer.commands.options import ReviewFiles, Seed
from trainer.progress import console


def impute(
    files: ReviewFiles,
    model: Annotated[str, Option(help="restaurant, hotel or a pack's folder.", metavar="PACK")],
    out: Annotated[Path, Option(help="Where the pack with new tables goes.", metavar="DIR")],
    min_reviews: Annotated[
        int, Option(min=1, help="Reviews that a reviewer needs to enter the paper's regression.")
    ] = 2,
    seed: Seed = 0,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace a pack in DIR.")] = False,
) -> None:
    """Fit a pack's imputation tables, and calibrate it on any true_ATTRIBUTE columns."""
    from absa_tui.base.storage import replacing
    from absa_tui.pack import PREDICTOR, load_pack
    from absa_tui.ratings import Tables
    from trainer.packs import check_destination, write_tables

    pack = load_pack(model)
    check_destination(out, overwrite=overwrite or out.resolve() == Path(model).resolve())

    from trainer.imputation.fitting import fit_imputation, paper_results
    from trainer.imputation.panel import load_panel

    imputation = fit_imputation(
        load_panel(files, pack),
        Tables.from_json(pack.tables, pack.attributes),
        pack.files.get(PREDICTOR),
        min_reviews=min_reviews,
        seed=seed,
    )
    printed, figures = paper_results(imputation, seed)
    write_tables(pack, out, imputation.tables.to_json(), imputation.predictor)
    for name, picture in figures.items():
        with replacing(out / name) as partial:
            partial.write_bytes(picture)
    echo(printed)
    console.print("\n".join(imputation.notes))
    console.print(f"Wrote {out}, with {' and '.join(sorted(figures))}")


def check_ratings(
    data: Annotated[Path, Argument(help="The data folder, which holds reviews/.")],
    packs: Annotated[
        Path | None,
        Option(help="A folder with a pack per domain. Default: the bundled ones.", metavar="DIR"),
    ] = None,
    seed: Seed = 0,
) -> None:
    """Measure the ratings against reviewers' own sub-ratings, cross-validated by business."""
    from absa_tui.pack import BUNDLED, load_pack
    from trainer.imputation.checks import measurements
    from trainer.imputation.fitting import fit_domains, read_recipe

    loaded = {domain: load_pack((packs or BUNDLED) / domain) for domain in read_recipe()}
    for table in measurements(fit_domains(loaded, data, seed), seed):
        echo(table)
