"""What players and spectators are shown."""
