"""The absa-tui command."""
