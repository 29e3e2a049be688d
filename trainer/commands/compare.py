"""The commands that repeat the two papers' comparisons."""

from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from absa_tui.base.errors import UserError
from trainer.baselines.methods import ReviewMethod, SentenceMethod
from trainer.commands.options import (
    ColumnOption,
    ReviewFiles,
    Seed,
    by_short_name,
    read_files,
    read_options,
)
from trainer.commands.outputs import check_output
from trainer.progress import console

if TYPE_CHECKING:
    from trainer.baselines.sentences.task import TaskSentence

EVERY_METHOD = "Repeatable. Default: every method that can run."

LabelFiles = Annotated[list[Path], Argument(help="Labelled sentences to train on.")]
Test = Annotated[Path, Option(help="Labelled sentences to measure on.", metavar="FILE")]
Out = Annotated[Path | None, Option(help="Also write the rows here.", metavar="FILE.json")]
Embeddings = Annotated[Path | None, Option(help="A GloVe or word2vec text file.", metavar="FILE")]
ModelOption = Annotated[
    Path | None, Option(help="The pack for `bundled`. Default: the one that fits.", metavar="DIR")
]
Sentences = Annotated[int | None, Option(min=80, help="Train on a random sample of this many.")]
Epochs = Annotated[
    int | None, Option(min=1, help="Passes of each network. Default: 4 to 30, more on less data.")
]


def compare(
    labels: LabelFiles,
    test: Test,
    method: Annotated[list[SentenceMethod] | None, Option(help=EVERY_METHOD)] = None,
    out: Out = None,
    lexicon: Annotated[
        list[Path] | None, Option(help="A word list for `lexicon`. Repeatable.", metavar="FILE")
    ] = None,
    embeddings: Embeddings = None,
    model: ModelOption = None,
    sentences: Sentences = None,
    epochs: Epochs = None,
    seed: Seed = 0,
) -> None:
    """Train the sentence paper's methods on your labels, and compare them with a pack."""
    from trainer.baselines import report
    from trainer.baselines.embeddings import read_vectors
    from trainer.baselines.network import NetworkSettings
    from trainer.baselines.sentences.comparison import compare_methods

    check_output(out, [*labels, test, *(lexicon or [])], [".json"])
    train, tested = _read_sentences(labels, test, sentences, seed)
    vectors = read_vectors(embeddings, _words([*train, *tested])) if embeddings else {}
    settings = NetworkSettings(epochs, seed, vectors)
    rows = list(compare_methods(method or [], train, tested, settings, lexicon or [], model))
    report.save(rows, out)
    report.show_sentence_methods(rows)


def sweep(
    labels: LabelFiles,
    test: Test,
    out: Out = None,
    plot: Annotated[
        Path | None, Option(help="Draw the sweep in a .png, .svg or .pdf.", metavar="FILE")
    ] = None,
    embeddings: Annotated[
        list[Path] | None,
        Option(help="A GloVe or word2vec text file. Repeatable.", metavar="FILE"),
    ] = None,
    sentences: Sentences = None,
    epochs: Epochs = None,
    seed: Seed = 0,
) -> None:
    """Vary the CNN-LSTM's embeddings, filter widths, training size and epochs, one at a time."""
    from trainer.baselines import report
    from trainer.baselines.embeddings import read_vectors
    from trainer.baselines.sentences.plot import plot_sweep
    from trainer.baselines.sentences.sweep import run_sweep

    check_output(out, [*labels, test], [".json"])
    check_output(plot, [], [".png", ".svg", ".pdf"])
    train, tested = _read_sentences(labels, test, sentences, seed)
    files, words = by_short_name(embeddings or []), _words([*train, *tested])
    vectors = {name: read_vectors(path, words) for name, path in files.items()}
    rows = list(run_sweep(train, tested, vectors, epochs, seed))
    report.save(rows, out)
    if plot:
        plot_sweep(rows, plot)
    report.show_sweep(rows)


def vocabulary(
    files: ReviewFiles,
    out: Annotated[Path, Option(help="The sheet to write.", metavar="FILE.csv")],
    min_count: Annotated[int, Option(min=1, help="Leave out words that occur less often.")] = 5,
    reviews: Annotated[int, Option(min=1, help="Read a random sample of this many.")] = 10_000,
    column: ColumnOption = None,
    seed: Seed = 0,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace an existing sheet.")] = False,
) -> None:
    """List frequent attribute and sentiment words, as a sheet to fill in and use as a lexicon."""
    import numpy as np

    from absa_tui.export.destination import inputs_of
    from trainer.baselines.parsing import load_parser
    from trainer.baselines.sentences.vocabulary import find_candidates, write_sheet

    read = read_files(files, column)
    check_output(out, inputs_of(read.summary), [".csv"])
    if out.exists() and not overwrite:
        raise UserError(f"{out} exists, and may be filled in. Pass --overwrite or another --out")
    texts = read.texts(np.random.default_rng(seed).permutation(len(read))[:reviews])
    candidates = find_candidates(load_parser(trees=False)(texts), min_count)
    if not candidates:
        raise UserError(f"No word occurs {min_count} times in these reviews. Lower --min-count")
    write_sheet(candidates, out)
    console.print(
        f"{len(candidates):,} words from {len(texts):,} of {len(read):,} reviews. Give each an "
        f"attribute, a score from 1 to 5 or neither, then use: compare --lexicon {out}"
    )


def compare_reviews(
    files: ReviewFiles,
    method: Annotated[list[ReviewMethod] | None, Option(help=EVERY_METHOD)] = None,
    out: Out = None,
    category: Annotated[
        list[str] | None,
        Option(help="Also rate the column true_NAME. Repeatable.", metavar="NAME"),
    ] = None,
    embeddings: Embeddings = None,
    model: ModelOption = None,
    reviews: Annotated[int | None, Option(min=2, help="Use a random sample of this many.")] = None,
    column: ColumnOption = None,
    epochs: Epochs = None,
    seed: Seed = 0,
) -> None:
    """Train the hotel paper's methods on rated reviews, and compare them with a pack."""
    from trainer.baselines import report
    from trainer.baselines.embeddings import read_vectors
    from trainer.baselines.network import NetworkSettings
    from trainer.baselines.reviews.comparison import compare_methods
    from trainer.baselines.reviews.dataset import read_with_titles, split_reviews
    from trainer.baselines.tokens import tokenise

    read, titles = read_with_titles(files, read_options(column))
    check_output(out, read.summary.inputs, [".json"])
    split = split_reviews(read, titles, category or [], reviews, seed)
    for name, part in {"Training": split.train, "Test": split.test}.items():
        businesses = len({review.business for review in part})
        console.print(f"{name}: {len(part):,} reviews of {businesses:,} businesses")
    texts = [review.text for review in (*split.train, *split.test)]
    vectors = read_vectors(embeddings, chain(*tokenise(texts))) if embeddings else {}
    rows = list(compare_methods(method or [], split, NetworkSettings(epochs, seed, vectors), model))
    report.save(rows, out)
    report.show_review_methods(rows)


def _read_sentences(
    labels: list[Path], test: Path, limit: int | None, seed: int
) -> tuple[list["TaskSentence"], list["TaskSentence"]]:
    from trainer.baselines.sentences.task import in_paper_form, training_set
    from trainer.datasets.labels import read_labels

    tested = in_paper_form(read_labels([test]))
    train = training_set(in_paper_form(read_labels(labels)), tested, limit, seed)
    console.print(f"Training: {len(train):,} sentences. Test: {len(tested):,}")
    return train, tested


def _words(sentences: list["TaskSentence"]) -> set[str]:
    from trainer.baselines.sentences.task import content_words

    return set(chain(*content_words([sentence.text for sentence in sentences])))
