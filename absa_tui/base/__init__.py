"""What every other folder may use: errors, the console, user folders, SQLite, array helpers."""
