"""The Python interface: the command's tables as plain lists of dicts."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Set, ValuesView
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from absa_tui import export
from absa_tui.analysis import Analysis, Progress, SavedData, options, run
from absa_tui.analysis.options import Day
from absa_tui.analysis.settings import Settings
from absa_tui.answers.catalogue import table_maker
from absa_tui.answers.comparison import comparison_table
from absa_tui.answers.provenance import provenance, tally_line
from absa_tui.answers.scored_texts import TextTable, score_texts
from absa_tui.answers.table import Row
from absa_tui.base.errors import UserError
from absa_tui.base.read_options import DateOrder
from absa_tui.export.notebook import notebook_html
from absa_tui.reviews import Source

AnyPath = str | os.PathLike[str]
Wanted = str | float


@dataclass(frozen=True)
class Summary:
    domain: str  # the name of the model pack
    attributes: tuple[str, ...]  # the rated ones
    tally: dict[str, int]  # every input row, once: "scored", or why it was not
    notes: list[str]
    inputs: list[Path]
    skipped_files: list[tuple[Path, str]]  # each with the reason
    provenance: list[tuple[str, str]]  # headings and texts, as a report states them
    corrections: int  # how many of the user's applied


class Result:
    """Each table is computed when first asked for, and equals its JSON export."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._tables: dict[str, list[Row]] = {}

    def __repr__(self) -> str:
        return f"<Result ({self._analysis.pack.name}) of {tally_line(self._analysis)}>"

    def _repr_html_(self) -> str:
        return notebook_html(self._analysis)

    @property
    def ratings(self) -> list[Row]:
        """A row for each business and attribute."""
        return self.table("ratings")

    @property
    def reviews(self) -> list[Row]:
        """A row for each review with text, in input order."""
        return self.table("reviews")

    @property
    def sentences(self) -> list[Row]:
        """A row for each sentence, with its attributes, scores and spans."""
        return self.table("sentences")

    @property
    def opinions(self) -> list[Row]:
        """A row for each opinion, with its topic, score, target and words."""
        return self.table("opinions")

    @cached_property
    def summary(self) -> Summary:
        """What was read and scored, and what was not."""
        analysis, read = self._analysis, self._analysis.reviews.summary
        return Summary(
            analysis.pack.name,
            analysis.attributes,
            dict(analysis.tally),
            analysis.notes,
            list(read.inputs),
            list(read.skipped_files),
            provenance(analysis),
            analysis.corrections_applied,
        )

    def table(self, name: str) -> list[Row]:
        """Any table that `--table` names."""
        if name not in self._tables:
            self._tables[name] = list(self.rows(name))
        return self._tables[name]

    def rows(self, name: str) -> Iterator[Row]:
        """The same rows one at a time, for tables too long to hold."""
        return iter(table_maker(name)(self._analysis).rows)

    def compare(self, first: str, second: str) -> list[Row]:
        """Two businesses by name, or two periods such as "2024-Q1": the second less the first."""
        return list(comparison_table(self._analysis, first, second).rows)

    def write(self, path: AnyPath, table: str = "ratings") -> None:
        """Write one table as .csv, .json or .jsonl, or everything as .xlsx or .html."""
        export.write(self._analysis, Path(path), table)

    def write_per_site(
        self, folder: AnyPath, suffix: str = ".html", table: str = "ratings"
    ) -> dict[str, Path]:
        """Write a file for each business, and tell which is whose."""
        paths = export.write_per_site(self._analysis, Path(folder), suffix, table)
        return dict(zip(self._analysis.labels, paths, strict=True))


def analyse(
    paths: Source,
    *,
    domain: str | None = None,
    model: AnyPath | None = None,
    one_pack: bool = False,
    columns: Mapping[str, str] | None = None,
    since: Day = None,
    until: Day = None,
    where: Mapping[str, Wanted | Iterable[Wanted]] | None = None,
    group_by: str | None = None,
    recent: int | Day = None,
    saved: bool = True,
    cache: bool = True,
    seed: int = 0,
    threads: int | None = None,
    as_of: Day = None,
    date_order: DateOrder | None = None,
    stars_scale: int | None = None,
    on_progress: Callable[[Progress], None] | None = None,
) -> Result:
    """Read, score and rate reviews. Nothing is printed, and nothing leaves the machine.

    Args:
        paths: A file or folder of reviews, or several; or dicts, or a pandas or polars frame.
        domain: "restaurant" or "hotel". By default it is told from the text.
        model: The folder of a pack made by absa-train, used in place of a domain.
        one_pack: Whether to rate even the businesses that read like another kind.
        columns: The column for each role that is not found rightly, as {"text": "Comment"}.
        since: The first day: a date, or text such as "2024-03-15", "2024-Q1" or "2024".
        until: The last day. A month, quarter or year counts to its end.
        where: The value, or values, that each column must have, as {"city": ["Leeds", "York"]}.
        group_by: A column to rate by, in place of the business.
        recent: What the brief counts as new: a number of days, "2 weeks", or the first day.
        saved: Whether your corrections, sites, column choices, watch list and topics apply.
        cache: Whether to read and write the cache of scores.
        seed: Of the bootstrap.
        threads: For scoring. By default, one a core.
        as_of: The day that "a month ago" counts back from.
        date_order: How to read 03/04/2024 where the file does not tell.
        stars_scale: The best possible rating, where the values do not tell.
        on_progress: Called after each batch of reviews.

    Raises:
        UserError: For anything that the caller can mend, with the command's message.
    """
    given = list(paths) if isinstance(paths, Iterator | Set | ValuesView) else paths
    if isinstance(given, list | tuple) and not given:
        raise UserError("Give at least one file, folder or row of reviews.")
    conditions = [(name, text) for name, value in (where or {}).items() for text in _texts(value)]
    reading = options.read_options(columns or {}, as_of, date_order, stars_scale, saved)
    settings = Settings(
        reading,
        options.selection(since, until, conditions, group_by, reading),
        domain=domain,
        model=None if model is None else Path(model),
        one_pack=one_pack,
        use_cache=cache,
        seed=seed,
        threads=threads,
        recent=options.recent_window(recent, reading),
    )
    options.check_model(settings.domain, settings.model)
    return Result(run(given, settings, on_progress, SavedData.load() if saved else SavedData()))


def score(
    texts: Iterable[str | None],
    *,
    domain: str | None = None,
    model: AnyPath | None = None,
    table: TextTable = "sentences",
    probabilities: bool = False,
    threads: int | None = None,
) -> list[list[Row]]:
    """For each text, its rows of `sentences`. Nothing saved or cached is read or written.

    Args:
        texts: Whole reviews, as a list or a column of a frame. A missing one gets no rows.
        domain: "restaurant" or "hotel". By default it is told from the texts of this call.
        model: The folder of a pack made by absa-train, used in place of a domain.
        table: "opinions" gives those rows instead.
        probabilities: Whether to add each attribute's chance of being present, and of each score.
        threads: By default, one a core.

    Raises:
        UserError: For anything that the caller can mend.
    """
    if isinstance(texts, str | Mapping) or hasattr(texts, "columns"):
        raise UserError("Give a list or a column of texts, as in score([text]).")
    settings = Settings(
        domain=domain, model=None if model is None else Path(model), threads=threads
    )
    options.check_model(settings.domain, settings.model)
    return score_texts(texts, settings.model or settings.domain, table, probabilities, threads)


def _texts(wanted: Wanted | Iterable[Wanted]) -> list[str]:
    values = [*wanted] if isinstance(wanted, Iterable) and not isinstance(wanted, str) else [wanted]
    if not values:
        raise UserError("A condition in `where` has no values, so no review could match it.")
    return [str(one).removesuffix(".0") if isinstance(one, float) else str(one) for one in values]
