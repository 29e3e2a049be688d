"""Large inputs. Texts repeat under other reviewers and businesses, so their scores are cached."""

from pathlib import Path

import duckdb
import xlsxwriter

from scripts.bench.inputs import multiplied, sample
from scripts.bench.speed import REVIEWS
from scripts.bench.timing import COMMAND, Cost, report, run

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
    base = _open(large)
    more = sample(data, scratch / "more.parquet", REVIEWS + ADDED)
    duckdb.sql(
        "COPY (FROM read_parquet($a) OFFSET $n) TO $b",
        params={"a": str(more), "n": REVIEWS, "b": str(added := scratch / "added.parquet")},
    )
    _report("100,000 reviews, parquet", base)
    _report("the same and 1,000 new ones", run(COMMAND, large, added, "--out", "-"), base)
    _report("100,000, xlsx", _open(_workbook(large, scratch / "large.xlsx")), base)
    _report("20,000 .txt files", _open(_small_files(large, scratch / "texts")), base)
    tenths = {"parquet": base}
    for suffix in ("csv", "csv.gz", "json", "jsonl"):
        tenths[suffix] = _open(multiplied(data, scratch / f"large.{suffix}", LARGE, REVIEWS))
        _report(f"100,000, {suffix}", tenths[suffix], base)
    for suffix in ("parquet", "csv", "jsonl"):
        huge = multiplied(data, scratch / f"huge.{suffix}", HUGE, REVIEWS)
        _report(f"1,000,000, {suffix}", _open(huge), tenths[suffix], f"100,000, {suffix}")
        huge.unlink()


def _open(path: Path) -> Cost:
    return run(COMMAND, path, "--out", "-")


def _report(name: str, cost: Cost, base: Cost | None = None, of: str = "the first") -> None:
    figure = f"{cost.seconds:.1f} s, {cost.megabytes:,.0f} MB"
    report(name, figure, cost.seconds / base.seconds if base else None, of)


def measure_uncached(data: Path, scratch: Path) -> None:
    print("File to ratings, with no cache")
    costs = {}
    for reviews in (LARGE, HUGE):
        path = multiplied(data, scratch / "uncached.parquet", reviews, 60_000)
        costs[reviews] = run(COMMAND, path, "--no-cache", "--out", "-")
        _report(f"{reviews:,} reviews", costs[reviews], costs[LARGE])
