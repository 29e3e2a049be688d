"""Where the cells and texts are kept while the app runs: DuckDB, not Python."""
