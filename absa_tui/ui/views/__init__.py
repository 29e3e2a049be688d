"""The tabs: one for each of an analyst's questions."""
