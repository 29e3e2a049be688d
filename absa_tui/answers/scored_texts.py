"""What does the model make of these strings? Rows for texts that belong to no file."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Literal

import numpy as np

from absa_tui.analysis.choosing import fitting_domain
from absa_tui.answers.main_tables import describe_mentions, describe_opinions, locate
from absa_tui.answers.table import DECIMALS, Row
from absa_tui.base.arrays import Indices
from absa_tui.base.errors import UserError
from absa_tui.pack import MANIFEST, load_pack
from absa_tui.reviews import limits, own_words
from absa_tui.reviews.formats.memory import is_missing_value
from absa_tui.scoring.batching import in_batches
from absa_tui.scoring.scorer import Reading, Scorer

TextTable = Literal["sentences", "opinions"]

_PACKS_KEPT = 2


def score_texts(
    texts: Iterable[object],
    source: str | Path | None,
    table: TextTable,
    probabilities: bool,
    threads: int | None,
) -> list[list[Row]]:
    """`source` is a bundled domain or a pack's folder; None tells the domain from the texts."""
    if table not in ("sentences", "opinions"):
        raise UserError(f"Texts give the tables sentences and opinions, not '{table}'.")
    cleaned = [_cleaned(text, position) for position, text in enumerate(texts)]
    source = source or fitting_domain(cleaned)
    scorer = _scorer(source, (source / MANIFEST).read_bytes() if isinstance(source, Path) else b"")

    def work(batch: Indices) -> list[list[Row]]:
        some = [cleaned[position] for position in batch.tolist()]
        return _rows(some, scorer, table, probabilities)

    lengths = np.array([len(text) for text in cleaned], np.int32)
    batches = in_batches(work, np.arange(len(cleaned)), lengths, threads)
    return [rows for _, scored in batches for rows in scored]


def _cleaned(text: object, position: int) -> str:
    if not isinstance(text, str):
        if is_missing_value(text):
            return ""
        raise UserError(f"Text {position:,} must be a string, not {type(text).__name__}.")
    if len(text) > limits.REVIEW_CHARACTERS:
        raise UserError(f"Text {position:,}: {limits.LONG_REVIEW}.")
    return own_words(text)


@lru_cache(_PACKS_KEPT)
def _scorer(source: str | Path, manifest: bytes) -> Scorer:
    """Loaded once for many calls. `manifest` differs if the pack is replaced."""
    return Scorer(load_pack(source))


def _rows(
    texts: Sequence[str], scorer: Scorer, table: TextTable, probabilities: bool
) -> list[list[Row]]:
    reading, scheme = scorer.read(texts), scorer.pack.scheme
    found: list[list[Row]] = [[] for _ in texts]
    owners = reading.scores.sentences.review.tolist()
    for index, sentence in enumerate(reading.scores.sentences_at(range(len(owners)))):
        place = {"review": None, "business": None, **locate(sentence, texts[owners[index]])}
        if table == "sentences":
            details = [{"attributes": describe_mentions(sentence, scheme)}]
        else:
            details = describe_opinions(sentence, scheme)
        chances = _probabilities(reading, index, scheme.attributes) if probabilities else {}
        found[owners[index]] += [place | detail | chances for detail in details]
    return found


def _probabilities(reading: Reading, sentence: int, attributes: Sequence[str]) -> Row:
    present, levels = (
        chances[sentence].astype(float).round(DECIMALS).tolist()
        for chances in (reading.chances.present, reading.chances.levels)
    )
    return {
        "probabilities": {
            name: {"present": chance, "not_judged": not_judged, "scores": scores}
            for name, chance, (not_judged, *scores) in zip(attributes, present, levels, strict=True)
        }
    }
