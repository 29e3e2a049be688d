"""Benchmark inputs, cut from the real reviews."""

from pathlib import Path

import duckdb

_COLUMNS = "business, reviewer, date, stars, tier, text"


def sample(data: Path, out: Path, reviews: int, source: str = "restaurants") -> Path:
    """The same pseudo-random reviews each time, in the format of `out`'s extension."""
    rows = duckdb.read_parquet(str(data / "reviews" / f"{source}.parquet")).select(_COLUMNS)
    duckdb.sql(
        f"COPY ({rows.order('md5(text)').limit(reviews).sql_query()}) TO ?", params=[str(out)]
    )
    return out


def multiplied(data: Path, out: Path, reviews: int, texts: int) -> Path:
    """Many reviews by different people of different businesses, over `texts` distinct texts."""
    source = str(data / "reviews" / "restaurants.parquet")
    query = f"""
        SELECT business || ' ' || copy % 40 AS business, reviewer || copy AS reviewer, date, stars,
               tier, text
        FROM range({-(-reviews // texts)}) copies(copy),
             (FROM read_parquet($source) ORDER BY md5(text) LIMIT {texts})
        LIMIT {reviews}"""
    options = "(ARRAY true)" if out.suffix == ".json" else ""
    duckdb.sql(f"COPY ({query}) TO $out {options}", params={"source": source, "out": str(out)})
    return out
