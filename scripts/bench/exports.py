"""Each table and report, on a small and on a large input whose scores are cached."""

from functools import partial
from pathlib import Path

from absa_tui.analysis import Settings, run
from absa_tui.answers.catalogue import TABLES
from absa_tui.demo import DEMO_REVIEWS
from absa_tui.export import write
from scripts.bench.inputs import sample
from scripts.bench.speed import REVIEWS
from scripts.bench.timing import report, timed


def measure(data: Path, scratch: Path) -> None:
    large = sample(data, scratch / "distinct.parquet", REVIEWS)
    for name, path in (("the demo", DEMO_REVIEWS), (f"{REVIEWS:,} reviews", large)):
        analysis = run([path], Settings())
        opening = timed(lambda path=path: run([path], Settings()).ratings)  # type: ignore[misc]
        print(f"Exports of {name}")
        outputs = [(table, "csv") for table in TABLES]
        outputs += [("sentences", "jsonl"), ("ratings", "xlsx"), ("ratings", "html")]
        for table, suffix in outputs:
            seconds = timed(partial(write, analysis, scratch / f"out.{suffix}", table))
            label = f"{table}.{suffix}" if suffix in ("csv", "jsonl") else suffix
            report(label, f"{seconds:.2f} s", seconds / opening, "reopening")
