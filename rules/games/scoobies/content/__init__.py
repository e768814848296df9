"""The printed game: its kinds of entry, and the reading of `data/`."""
