"""What a player can do with the active pawn."""
