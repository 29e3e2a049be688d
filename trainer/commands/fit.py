"""absa-train fit"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

from trainer.commands.impute import Seed
from trainer.progress import console


def fit(
    labels: Annotated[
        list[Path], Argument(help="CSV, xlsx, JSON Lines or SemEval XML.", metavar="LABELS...")
    ],
    out: Annotated[Path, Option(help="Where the new pack goes.", metavar="DIR")],
    start: Annotated[
        str | None,
        Option(
            "--from",
            help="The pack to improve: restaurant, hotel or a folder. Default: a new domain.",
            metavar="PACK",
        ),
    ] = None,
    seed: Seed = 0,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace a pack in DIR.")] = False,
) -> None:
    """Make a pack from your own labels: improve one, add an attribute, or start a new domain."""
    from absa_tui.scoring.pack import CARD, load_pack
    from trainer.packs import check_destination, write_pack
    from trainer.retraining.task import read_task
    from trainer.retraining.workshop import workshop

    check_destination(out, overwrite=overwrite)
    task = read_task(labels, load_pack(start) if start else None)
    for note in task.notes:
        console.print(note)

    from trainer.evaluation.report import model_card
    from trainer.retraining.retrain import Retraining

    with workshop(out, task, seed) as work:
        pack, outcome = Retraining(task, out.resolve().name, work, seed).run()
        write_pack(pack, out, {CARD: model_card(pack, None)})
    echo(outcome.summary())
