"""absa-train suggest"""

from pathlib import Path
from typing import Annotated

from typer import Option

from absa_tui.base.console import say
from absa_tui.base.errors import UserError
from trainer.commands.options import ColumnOption, ReviewFiles, Seed, read_files

_FORMATS = (".xlsx", ".csv", ".jsonl")
_MOST = 5000


def suggest(
    files: ReviewFiles,
    out: Annotated[Path, Option(help=f"The sheet: {' '.join(_FORMATS)}", metavar="FILE")],
    model: Annotated[
        str | None,
        Option(help="restaurant, hotel or a folder. Default: told from the text.", metavar="PACK"),
    ] = None,
    count: Annotated[int, Option(min=1, max=_MOST, help="How many sentences.")] = 200,
    skip: Annotated[
        list[Path] | None,
        Option(help="A labels file whose sentences to leave out. Repeatable.", metavar="LABELS"),
    ] = None,
    column: ColumnOption = None,
    seed: Seed = 0,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace FILE.")] = False,
) -> None:
    """Pick the sentences most worth labelling, with the model's guesses filled in."""
    from absa_tui.analysis import choose_pack
    from absa_tui.analysis.settings import Settings
    from absa_tui.export.destination import check_file, inputs_of, refuse_inputs
    from absa_tui.pack import load_pack
    from absa_tui.scoring.scorer import Scorer
    from trainer.datasets.example import sentence_key
    from trainer.datasets.labels import read_labels
    from trainer.retraining.sheet import write_sheet
    from trainer.retraining.suggestions import POOL, guesses, pick
    from trainer.retraining.texts import sample_passages

    if out.suffix.lower() not in _FORMATS:
        raise UserError(f"Cannot tell the format of {out}. End it in one of: {' '.join(_FORMATS)}")
    check_file(out, [*files, *(skip or [])])
    if out.exists() and not overwrite:
        raise UserError(f"{out} exists, and may hold your labels. Pass --overwrite to replace it.")
    done = {sentence_key(example.text) for example in read_labels(skip or [])}
    reviews = read_files(files, column)
    refuse_inputs([out], inputs_of(reviews.summary))
    pack = load_pack(model) if model else choose_pack(reviews, Settings())

    passages = sample_passages(reviews, pack, POOL, done, seed)
    distinct = {sentence_key(one.text): one.text for passage in passages for one in passage}
    scorer, pool = Scorer(pack), [text for key, text in distinct.items() if key][:POOL]
    picked = pick(scorer, pool, count, seed)
    write_sheet(guesses(scorer, picked), pack.attributes, out)
    say(f"Wrote {len(picked):,} of {len(pool):,} sentences to {out}. Correct the guesses, then:")
    say(f"  absa-train fit {out} --from {model or pack.name} --out my-pack")
