"""In place of the stock hook, which adds DuckDB's imitation of Spark."""

from PyInstaller.utils.hooks import copy_metadata

datas = copy_metadata("duckdb")
hiddenimports = ["decimal", "numpy.ma", "uuid"]  # imported by its compiled part
