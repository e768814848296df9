"""What a player can do, by day, by night and in a team's chat."""
