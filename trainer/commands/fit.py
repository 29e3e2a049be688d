"""absa-train fit"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, echo

from absa_tui.analysis.options import pairs
from absa_tui.base.console import harmless, say
from absa_tui.base.errors import UserError
from absa_tui.pack import CARD, bundled_domains, load_pack
from trainer.commands.options import ColumnOption, OverwritePack, Seed, read_files
from trainer.commands.outputs import check_writable

if TYPE_CHECKING:
    from trainer.networks.sentence_encoder import SentenceEncoder
    from trainer.retraining.dataset import Dataset

TEACHER, NO_TEACHER = "sentence-transformers/all-mpnet-base-v2", "none"
_UNLABELLED_SENTENCES = 5000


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
    words: Annotated[
        list[str] | None,
        Option(help="What a new attribute or topic means. Repeatable.", metavar="NAME=WORD,WORD"),
    ] = None,
    teacher: Annotated[
        str | None,
        Option(
            help=f"A Hugging Face encoder, its folder, or {NO_TEACHER}. Default: {TEACHER}.",
            metavar="NAME",
        ),
    ] = None,
    column: ColumnOption = None,
    seed: Seed = 0,
    overwrite: OverwritePack = False,
) -> None:
    """Make a pack from your own labels: improve one, add an attribute, or start a new domain."""
    from trainer.datasets.example import sentence_key
    from trainer.packs import check_destination, write_pack
    from trainer.retraining.checkpoints import checkpoint_folder
    from trainer.retraining.dataset import read_dataset, with_seed_words
    from trainer.retraining.texts import sample_passages

    check_destination(out, overwrite=overwrite)
    check_writable(out)
    dataset = read_dataset(labels, load_pack(start) if start else None)
    dataset = with_seed_words(dataset, pairs(words, "--words NAME=WORD,WORD"))
    passages = []
    if unlabelled:
        labelled = {sentence_key(example.text) for example in dataset.examples}
        reviews = read_files(unlabelled, column)
        passages = sample_passages(reviews, dataset.base, _UNLABELLED_SENTENCES, labelled, seed)
    for line in (*dataset.notes, dataset.describe()):
        say(line)

    from trainer.retraining.retrain import retrain  # torch takes seconds, so only once all is well

    encoder = _load_teacher(teacher) if dataset.new_outputs else None
    texts = [sentence.text for passage in passages for sentence in passage]
    with checkpoint_folder(out, dataset, seed, teacher, encoder is None, texts) as work:
        pack, outcome = retrain(dataset, out.resolve().name, work, seed, passages, encoder)
        check_destination(out, overwrite=overwrite)
        write_pack(pack, out, {CARD: outcome.card(pack)})
    for line in _next_steps(dataset, out):
        say(line)
    echo("\n".join(map(harmless, outcome.summary().split("\n"))))


def _load_teacher(name: str | None) -> "SentenceEncoder | None":
    from trainer.networks.sentence_encoder import SentenceEncoder

    if name == NO_TEACHER:
        return None
    say(f"Loading the teacher, {name or TEACHER}")
    try:
        return SentenceEncoder(name or TEACHER)
    except UserError:
        if name:
            raise
        say("It cannot be downloaded here, so the pack learns from your labels alone.")
        return None


def _as_argument(folder: Path) -> str:
    """A bare "hotel" would name the bundled pack."""
    if str(folder) in bundled_domains():
        return f"./{folder}"
    return f'"{folder}"' if " " in str(folder) else str(folder)


def _next_steps(dataset: "Dataset", out: Path) -> list[str]:
    folder = _as_argument(out)
    steps = [f"Wrote {out}. Use it with: absa-tui REVIEWS --model {folder}"]
    if dataset.new_domain or not dataset.base.tables:
        steps.append(
            "Its ratings are of mentions only, until you run:"
            f" absa-train impute REVIEWS --model {folder} --out {folder}"
        )
    elif added := dataset.new_attributes:
        steps.append(f"Calibration is borrowed, with wider bars, for: {', '.join(added)}.")
    return steps
