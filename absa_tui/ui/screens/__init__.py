"""The three screens: choose the files, wait while they are read, work on them."""
