"""The absa-tui command. Nothing heavy is imported before the first frame is painted."""

import glob
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer

from absa_tui import __version__
from absa_tui.analysis import options
from absa_tui.analysis.settings import Settings
from absa_tui.base.console import say
from absa_tui.base.errors import UserError
from absa_tui.base.faults import report_fault
from absa_tui.base.read_options import DateOrder
from absa_tui.base.signals import unwinding_when_stopped
from absa_tui.demo import DEMO_NOTICE, DEMO_REVIEWS

FAULT, MENDABLE, INTERRUPTED = 1, 2, 130  # exit statuses
_WRITE, _READ, _SELECT, _SCORE = "Without a screen", "Reading", "Selecting", "Scoring"

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _option(panel: str | None, metavar: str | None, text: str, *names: str) -> Any:
    return typer.Option(
        *names, metavar=metavar or " ", help=text, rich_help_panel=panel, show_default=False
    )


# fmt: off
@app.command()
def command(
    paths: Annotated[list[Path] | None, typer.Argument(metavar="PATH", readable=False,
        help="Files or folders of reviews. With none, a file picker opens.")] = None,
    demo: Annotated[bool, _option(None, None,
        "Open invented reviews of invented restaurants.", "--demo")] = False,
    out: Annotated[Path | None, _option(_WRITE, "FILE",
        "Write or replace a .csv, .json, .jsonl, .xlsx or .html file; - is CSV on stdout.")] = None,
    table: Annotated[str | None, _option(_WRITE, "NAME",
        "For CSV and JSON: ratings (default), reviews, sentences, opinions, brief, topics,"
        " profiles, themes, priorities, trend, trend-monthly, changes, urgent,"
        " sub-ratings or corrections.")] = None,
    compare: Annotated[tuple[str, str] | None, _option(_WRITE, "FIRST SECOND",
        "Write the comparison of two businesses, or of two periods such as 2024-Q1.")] = None,
    per_site: Annotated[Path | None, _option(_WRITE, "FOLDER",
        "Write a report for each business into this folder.")] = None,
    site_format: Annotated[str | None, _option(_WRITE, "FORMAT",
        "For --per-site: html (default), xlsx, csv, json or jsonl.", "--format")] = None,
    column: Annotated[list[str] | None, _option(_READ, "ROLE=NAME",
        "Name the column for text, title, business, business_id, review_id, stars, date, reviewer,"
        " tier, source, liked, disliked or scraped. Repeatable.")] = None,
    as_of: Annotated[str | None, _option(_READ, "DATE",
        "The day that 'a month ago' counts back from, in files and in options.")] = None,
    date_order: Annotated[DateOrder | None, _option(_READ, "dmy|mdy",
        "How to read 03/04/2024 where the file does not tell.")] = None,
    stars_scale: Annotated[int | None, _option(_READ, "N",
        "The best possible rating, where the values do not tell.")] = None,
    sites: Annotated[Path | None, _option(_READ, "FILE",
        "Remember a table of name, site, region and own, which merges a site's names.")] = None,
    topics: Annotated[Path | None, _option(_READ, "FILE",
        "Remember your own topics: a table of topic, words and, if wanted, attribute.")] = None,
    since: Annotated[str | None, _option(_SELECT, "DATE",
        "From this day, month, quarter or year.")] = None,
    until: Annotated[str | None, _option(_SELECT, "DATE",
        "To the end of this day, month, quarter or year.")] = None,
    where: Annotated[list[str] | None, _option(_SELECT, "COLUMN=VALUE",
        "Only reviews with this value. Repeatable.")] = None,
    group_by: Annotated[str | None, _option(_SELECT, "COLUMN",
        "Rate by this column, not by business.")] = None,
    recent: Annotated[str | None, _option(_SELECT, "DAYS|DATE",
        "What the brief counts as new, such as '2 weeks'. Earlier reviews stay in.")] = None,
    domain: Annotated[str | None, _option(_SCORE, "restaurant|hotel",
        "By default it is told from the text.")] = None,
    model: Annotated[Path | None, _option(_SCORE, "DIR", "A pack made by absa-train.")] = None,
    one_pack: Annotated[bool, _option(_SCORE, None,
        "Rate every business, even those that read like another kind.", "--one-pack")] = False,
    no_cache: Annotated[bool, _option(_SCORE, None,
        "Neither read nor write cached scores.", "--no-cache")] = False,
    clear_cache: Annotated[bool, _option(_SCORE, None,
        "Remove all cached scores. Your corrections stay.", "--clear-cache")] = False,
    seed: Annotated[int, _option(_SCORE, "N", "Of the bootstrap; 0 by default.")] = 0,
    threads: Annotated[int | None, _option(_SCORE, "N", "By default, one a core.")] = None,
    version: Annotated[bool, _option(None, None, "Show the version.", "--version")] = False,
) -> None:
    """Attribute ratings with error bars from restaurant and hotel reviews, offline."""
    if version:
        print(f"absa-tui {__version__}")
        return
    inputs = _inputs(paths or [], demo)
    out, per_site, model = map(_option_path, (out, per_site, model))
    sites, topics = _option_path(sites), _option_path(topics)
    columns = dict(options.pairs(column, "--column ROLE=NAME"))
    conditions = options.pairs(where, "--where COLUMN=VALUE")
    reading = options.read_options(columns, as_of, date_order, stars_scale)
    settings = Settings(
        reading,
        options.selection(since, until, conditions, group_by, reading),
        domain=domain,
        model=model,
        one_pack=one_pack,
        use_cache=not no_cache,
        seed=seed,
        threads=threads,
        recent=options.recent_window(recent, reading),
    )
    options.check_model(domain, model)
    if site_format and not per_site:
        raise UserError("--format goes with --per-site. --out takes it from the file's extension.")

    if out or per_site:
        from absa_tui.command.headless import Outputs, run_headless

        if not inputs:
            raise UserError("Name the files or folders of reviews to read, or use --demo.")
        outputs = Outputs(out, table, compare, per_site, site_format or "html")
        outputs.check([*inputs, *filter(None, [sites, topics])])
        _keep_house(clear_cache, sites, topics)
        if demo:
            say(DEMO_NOTICE)
        with unwinding_when_stopped():
            run_headless(inputs, settings, outputs)
    elif table or compare:
        raise UserError("Say where the table goes: --out FILE, or --out - for CSV on stdout.")
    elif (clear_cache or sites or topics) and not inputs:
        _keep_house(clear_cache, sites, topics)
    elif not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        raise UserError("No terminal is attached. Use --out FILE, or --out - for CSV on stdout.")
    else:
        from absa_tui.ui.app import launch

        _keep_house(clear_cache, sites, topics)
        launch(inputs, settings)


# fmt: on


def _inputs(paths: list[Path], demo: bool) -> list[Path]:
    if demo and paths:
        raise UserError("--demo opens its own reviews. Give it or a path, not both.")
    return [DEMO_REVIEWS] if demo else [found for path in paths for found in _matching(path)]


def _matching(path: Path) -> list[Path]:
    """Windows' shells leave wildcards, and a leading ~, to the program."""
    path = _at_home(path)
    try:
        path.stat()
    except OSError as error:
        if matches := sorted(glob.glob(str(path), recursive=True)):  # noqa: PTH207
            return list(map(Path, matches))
        raise UserError(f"{path}: {str(error.strerror).lower()}") from error
    return [path]


def _option_path(path: Path | None) -> Path | None:
    return _at_home(path) if path else None


def _at_home(path: Path) -> Path:
    return path.expanduser() if path.parts[:1] == ("~",) else path


def _keep_house(clear: bool, sites: Path | None, topics: Path | None) -> None:
    if clear:
        from absa_tui.scoring.cache import clear_cache

        say(f"Cleared the cache: {clear_cache() / 1e6:,.1f} MB freed.")
    if sites:
        from absa_tui.reviews import import_sites

        say(f"Remembered {len(import_sites(sites)):,} names from {sites}")
    if topics:
        from absa_tui.analysis.own_topics import import_topics

        names = ", ".join(topic.name for topic in import_topics(topics))
        say(f"Remembered the topics of {topics}: {names or 'there are none'}")


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    try:
        # On Windows, Typer would expand the $ and % of every argument, as in --where price=$$.
        status = app(
            arguments, prog_name="absa-tui", standalone_mode=False, windows_expand_args=False
        )
    except UserError as error:
        say(f"absa-tui: {error}")
        status = MENDABLE
    except typer.TyperException as error:
        say(f"absa-tui: {error.format_message().rstrip('.')}. See absa-tui --help.")
        status = MENDABLE
    except (KeyboardInterrupt, typer.Abort):
        status = INTERRUPTED
    except Exception as error:
        if error.args == ("Query interrupted",):  # duckdb's only sign of Ctrl-C
            status = INTERRUPTED
        else:
            say(f"absa-tui: {report_fault(error)}")
            status = FAULT
    sys.exit(status or 0)
