"""The board, characters, cards and dice, read from the data files."""
