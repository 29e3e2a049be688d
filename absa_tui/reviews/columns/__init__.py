"""Which column holds what: rules over names first, then over a sample of the values."""
