"""Where a pawn can go, and going there."""
