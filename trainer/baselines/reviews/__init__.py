"""Shieh and Zamoshchin: the ratings of a review, told from its whole text."""
