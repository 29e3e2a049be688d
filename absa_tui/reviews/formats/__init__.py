"""One file -> its tables of raw cells. A module per format; `detect` picks by content."""
