"""Files with plainly named columns -> one table of reviews."""

import csv
import threading
from collections.abc import Sequence
from datetime import date
from pathlib import Path

import duckdb
import numpy as np

from absa_tui.errors import UserError
from absa_tui.reviews.model import ROLES, Categories, Layout, RatingOnly, ReadOptions, ReadSummary

READERS = {
    ".csv": "read_csv",
    ".jsonl": "read_json",
    ".json": "read_json",
    ".parquet": "read_parquet",
}


def _lit(text):
    return "'" + str(text).replace("'", "''") + "'"


class Reviews:
    def __init__(self, db, summary):
        self._db, self.summary, self._lock = db, summary, threading.Lock()
        got = db.execute(
            "SELECT md5_number_upper(_text) k, length(_text)::INT n, coalesce(try_cast(_stars AS FLOAT), 'nan') s,"
            "coalesce(try_cast(left(_date, 10) AS DATE) - DATE '1970-01-01', -9223372036854775808)::BIGINT d,"
            "(CASE WHEN _tier IN ('$', '$$', 'low') THEN 1 WHEN _tier IN ('$$$', '$$$$', 'high') THEN 2 ELSE 0 END)::TINYINT t FROM r"
        ).fetchnumpy()
        self.keys, self.lengths, self.stars, self.tiers = got["k"], got["n"], got["s"], got["t"]
        self.dates = got["d"].view("datetime64[D]")
        self.column_names = list(
            dict.fromkeys(
                ["business", "tier", "source", "stars"]
                + [n for x in summary.layouts for n in x.column_names]
            )
        )
        self.business, self.source = self.column("business"), self.column("source")
        self.reviewers = self._categories("_reviewer").codes
        self.liked = self.disliked = np.zeros((len(self), 2), np.int32)
        self.rating_only = RatingOnly(self.business.codes[:0], self.stars[:0], self.dates[:0])

    def __len__(self):
        return len(self.keys)

    def _all(self, sql):
        with self._lock:
            return self._db.execute(sql).fetchall()

    def texts(self, rows):
        rows = np.asarray(rows).tolist()
        found = dict(self._all(f"SELECT rowid, _text FROM r WHERE rowid IN {(-1, -1, *rows)}"))
        return [found[row] for row in rows]

    def ids(self, rows):
        return [str(row + 1) for row in np.asarray(rows).tolist()]

    def search(self, terms):
        test = " OR ".join(f"contains(lower(_text), lower({_lit(t)}))" for t in terms) or "false"
        return np.array([r for (r,) in self._all(f"SELECT rowid FROM r WHERE {test}")], np.int64)

    def _categories(self, name):
        values = [v for (v,) in self._all(f'SELECT "{name}"::VARCHAR FROM r')]
        labels = sorted({v for v in values if v})
        codes = {label: code for code, label in enumerate(labels)}
        return Categories(np.array([codes.get(v, -1) for v in values], np.int32), labels)

    def column(self, name):
        if name.lower() not in [n.lower() for n in self.column_names]:
            raise UserError(f"No column '{name}'. There are: {', '.join(self.column_names)}")
        return self._categories("_" + name.lower() if name.lower() in ROLES else name)


def read_reviews(paths: Sequence[Path], options: ReadOptions = ReadOptions()) -> Reviews:
    db, summary, parts = duckdb.connect(), ReadSummary(), []
    db.execute("SET enable_progress_bar = false")
    for path in map(Path, paths):
        if not path.exists():
            raise UserError(f"{path}: no such file or folder")
        summary.inputs += [
            f for f in (sorted(path.rglob("*")) if path.is_dir() else [path]) if f.suffix in READERS
        ]
    if not summary.inputs:
        raise UserError("No review files found")
    for file in summary.inputs:
        source = f"{READERS[file.suffix]}({_lit(file)})"
        names = [row[0] for row in db.execute(f"DESCRIBE FROM {source}").fetchall()]
        roles = {role: role for role in ROLES if role in names} | dict(options.columns)
        summary.layouts.append(Layout([file], names, roles, []))
        cell = {
            role: f'"{roles[role]}"::VARCHAR' if roles.get(role) else "NULL::VARCHAR"
            for role in ROLES
        }
        cell["text"] = f"concat_ws(chr(10), {cell['title']}, {cell['text']})"
        cell["business"] = f"coalesce({cell['business']}, {_lit(file.stem)})"
        parts.append(
            f"SELECT *, {', '.join(f'{sql} AS _{role}' for role, sql in cell.items())} FROM {source}"
        )
    db.execute(f"CREATE TABLE r AS FROM ({' UNION ALL BY NAME '.join(parts)}) WHERE _text <> ''")
    reviews = Reviews(db, summary)
    summary.rows = len(reviews)
    return reviews


def read_table(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        names, *rows = csv.reader(file)
    return names, list(enumerate(rows, 2))


def parse_date(text):
    return date.fromisoformat(text)
