"""Which column holds what: told from a sample of the values, with the names as a hint."""
