"""Every measurement of the ratings, as the Markdown tables of docs/rating-accuracy.md."""
