"""Where an unfinished retraining keeps its checkpoints."""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from absa_tui import __version__
from absa_tui.base.errors import UserError
from absa_tui.base.storage import cache_folder, make_private
from trainer.progress import console
from trainer.retraining.dataset import Dataset


@contextmanager
def checkpoint_folder(out: Path, dataset: Dataset, *settings: object) -> Iterator[Path]:
    """A folder that only a run with the same pack, labels and settings finds again.

    It is removed when the run ends well, or when another run heads for the same `out`.
    """
    labels = [
        (e.text, [sorted(e.allowed(name)) for name in dataset.scheme.attributes], e.dominant)
        for e in dataset.examples
    ]
    details = [(e.targets, e.topics, e.incidents and sorted(e.incidents)) for e in dataset.examples]
    start = __version__, dataset.base.models_checksum, dataset.new_domain, dataset.seed_words
    job = start, dataset.scheme, labels, details
    parent = cache_folder() / "retraining" / _digest(out.resolve())
    folder = parent / _digest((job, settings))
    if folder.is_dir() and any(folder.glob("*.pt")):
        console.print("Resuming from the last checkpoint.")
    else:
        shutil.rmtree(parent, ignore_errors=True)
    try:
        make_private(folder)
    except OSError as error:
        raise UserError(f"Cannot keep checkpoints in {parent}: {error.strerror}.") from error
    yield folder
    shutil.rmtree(parent, ignore_errors=True)


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]
