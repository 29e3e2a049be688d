"""Where the cells and texts are kept while the app runs: DuckDB and plain files, not Python."""
