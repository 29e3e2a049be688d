"""Large inputs. Texts repeat under other reviewers and businesses, so their scores are cached."""

from pathlib import Path

import duckdb
import xlsxwriter

from scripts.bench.inputs import multiplied, sample
from scripts.bench.speed import REVIEWS
from scripts.bench.timing import COMMAND, report, run

LARGE, HUGE, FILES = 100_000, 1_000_000, 20_000
ADDED = 1000


def cached_large(data: Path, scratch: Path) -> Path:
    """100,000 reviews, about a million sentences, whose scores are in the cache."""
    path = scratch / "large.parquet"
    if not path.exists():
        run(COMMAND, sample(data, scratch / "distinct.parquet", REVIEWS), "--out", "-")
        multiplied(data, path, LARGE, REVIEWS)
    return path


def _workbook(large: Path, out: Path) -> Path:
    rows = duckdb.read_parquet(str(large)).select("COLUMNS(*)::VARCHAR")
    with xlsxwriter.Workbook(out, {"constant_memory": True, "strings_to_urls": False}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([rows.columns, *rows.fetchall()]):
            for column, value in enumerate(row):
                sheet.write_string(number, column, value or "")
    return out


def _small_files(large: Path, folder: Path) -> Path:
    folder.mkdir()
    texts = duckdb.read_parquet(str(large)).select("text").limit(FILES).fetchall()
    for number, (text,) in enumerate(texts):
        (folder / f"{number}.txt").write_text(text, "utf-8")
    return folder


def measure(data: Path, scratch: Path) -> None:
    large = cached_large(data, scratch)
    print("Reopening: file to ratings, with scores cached")
    base = run(COMMAND, large, "--out", "-")
    more = sample(data, scratch / "more.parquet", REVIEWS + ADDED)
    duckdb.sql(
        "COPY (FROM read_parquet($a) OFFSET $n) TO $b",
        params={"a": str(more), "n": REVIEWS, "b": str(added := scratch / "added.parquet")},
    )
    inputs = {"100,000 reviews, Parquet": [large], "the same and 1,000 new ones": [large, added]}
    for suffix in ("csv", "csv.gz", "jsonl"):
        inputs[f"100,000, {suffix}"] = [multiplied(data, scratch / f"l.{suffix}", LARGE, REVIEWS)]
    inputs["100,000, xlsx"] = [_workbook(large, scratch / "large.xlsx")]
    inputs["20,000 .txt files"] = [_small_files(large, scratch / "texts")]
    for suffix in ("parquet", "csv", "jsonl"):
        inputs[f"1,000,000, {suffix}"] = [multiplied(data, scratch / f"h.{suffix}", HUGE, REVIEWS)]
    for name, paths in inputs.items():
        cost = base if paths == [large] else run(COMMAND, *paths, "--out", "-")
        figure = f"{cost.seconds:.1f} s, {cost.megabytes:,.0f} MB"
        report(name, figure, cost.seconds / base.seconds, "the first")


def measure_uncached(data: Path, scratch: Path) -> None:
    print("File to ratings, with no cache")
    costs = {}
    for reviews in (LARGE, HUGE):
        path = multiplied(data, scratch / "uncached.parquet", reviews, 60_000)
        costs[reviews] = cost = run(COMMAND, path, "--no-cache", "--out", "-")
        figure = f"{cost.seconds:.0f} s, {cost.megabytes:,.0f} MB"
        report(f"{reviews:,} reviews", figure, cost.seconds / costs[LARGE].seconds, "the first")
