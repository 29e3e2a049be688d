"""Staged cells -> arrays of stars, dates and businesses, with each review once."""
