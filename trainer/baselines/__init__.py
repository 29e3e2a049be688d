"""The methods of the two papers, to compare with the bundled packs. See docs/papers.md."""
