"""absa-train fit"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, echo

from absa_tui.base.console import harmless, say
from absa_tui.base.errors import UserError
from trainer.commands.options import Columns, read_options

if TYPE_CHECKING:
    from trainer.retraining.task import Task

Seed = Annotated[int, Option(min=0, max=2**31, help="The same seed gives the same result.")]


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
    unlabelled: Annotated[
        list[Path] | None,
        Option(help="Reviews to learn from as well. Repeatable.", metavar="REVIEWS"),
    ] = None,
    teacher: Annotated[
        str | None,
        Option(help="A Hugging Face encoder, or its folder, to label them.", metavar="NAME"),
    ] = None,
    column: Columns = None,
    seed: Seed = 0,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace a pack in DIR.")] = False,
) -> None:
    """Make a pack from your own labels: improve one, add an attribute, or start a new domain."""
    from absa_tui.pack import CARD, load_pack
    from absa_tui.reviews import read_reviews
    from trainer.datasets.example import sentence_key
    from trainer.packs import check_destination, write_pack
    from trainer.retraining.task import read_task
    from trainer.retraining.unlabelled import POOL, sample_sentences
    from trainer.retraining.workshop import check_writable, workshop

    if teacher and not unlabelled:
        raise UserError("A teacher needs text to label. Add --unlabelled REVIEWS.")
    check_destination(out, overwrite=overwrite)
    check_writable(out)
    task = read_task(labels, load_pack(start) if start else None)
    pool = []
    if unlabelled:
        labelled = {sentence_key(example.text) for example in task.examples}
        reviews = read_reviews(unlabelled, read_options(column))
        pool = sample_sentences(reviews, task.start, POOL, seed, labelled)
    for line in (*task.notes, task.describe()):
        say(line)

    import torch  # seconds to import, so only once all is known to be well

    from trainer.retraining.retrain import retrain

    if not teacher:  # the student's matrices are too small to gain from threads
        torch.set_num_threads(1)
    with workshop(out, task, seed, teacher, pool) as work:
        pack, outcome = retrain(task, out.resolve().name, work, seed, pool, teacher)
        check_destination(out, overwrite=overwrite)
        write_pack(pack, out, {CARD: outcome.card(pack)})
    echo("\n".join(map(harmless, outcome.summary().split("\n"))))
    for line in _next_steps(task, out):
        say(line)


def _next_steps(task: "Task", out: Path) -> list[str]:
    from absa_tui.ratings import Tables

    folder = f'"{out}"' if " " in str(out) else out
    steps = [f"Wrote {out}. Use it with: absa-tui REVIEWS --model {folder}"]
    if task.new_domain or not task.start.tables:
        steps.append(
            "Its ratings are of mentions only, until you run:"
            f" absa-train impute REVIEWS --model {folder} --out {folder}"
        )
    else:
        tables = Tables.from_json(task.start.tables, task.attributes)
        if borrowing := [name for name in task.added if tables.is_borrowed(name)]:
            steps.append(f"Calibration is borrowed, with wider bars, for: {', '.join(borrowing)}.")
    return steps
