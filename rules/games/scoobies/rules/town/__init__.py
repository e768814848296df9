"""The board, and how evil picks and takes its victims."""
