"""absa-train evaluate"""

import json
from pathlib import Path
from typing import Annotated

import typer

from absa_tui.base.errors import UserError
from absa_tui.base.storage import replacing
from trainer.commands.options import by_short_name
from trainer.commands.outputs import check_output


def evaluate(
    pack: Annotated[str, typer.Argument(help="A pack's folder, or a bundled domain.")],
    labels: Annotated[list[Path] | None, typer.Argument(help="Labels files to test on.")] = None,
    data: Annotated[
        Path | None, typer.Option(help="A data folder: test on every set in the recipe.")
    ] = None,
    out: Annotated[Path | None, typer.Option(help="Also write the figures as JSON.")] = None,
    card: Annotated[bool, typer.Option("--card", help="Write them into the model card.")] = False,
) -> None:
    """Measure a pack on labelled sentences."""
    from absa_tui.pack import CARD, load_pack
    from trainer.datasets.labels import read_test_labels
    from trainer.datasets.recipe import check_data, domain_of, read_recipe
    from trainer.evaluation import report as reports
    from trainer.evaluation.markdown import RETRAINING, figures, model_card

    if not labels and not data:
        raise UserError("Name a labels file, or a data folder with --data.")
    check_output(out, labels or [])
    loaded = load_pack(pack)
    named = by_short_name(labels or [])
    sets = {name: read_test_labels(path, loaded.attributes) for name, path in named.items()}
    report = own = reports.evaluate(loaded, sets)
    if data:
        recipe = read_recipe()
        check_data(recipe, data)
        report = reports.evaluate_on_recipe(loaded, domain_of(recipe, loaded), recipe, data)
        report.sets.update(own.sets)
    typer.echo(figures(report, loaded.scheme))
    if out:
        with replacing(out) as partial:
            partial.write_text(json.dumps(report.to_json(), indent=1), "utf-8")
    if card:
        path = loaded.folder / CARD
        _, *retraining = (path.read_bytes() if path.is_file() else b"").partition(
            RETRAINING.encode()
        )
        with replacing(path) as partial:
            partial.write_bytes(b"".join([model_card(loaded, report), *retraining]))
