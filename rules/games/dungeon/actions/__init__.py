"""What a player can do, by topic."""
