"""An analyst's questions, answered from an analysis: a module each, and each also a table."""
