"""What players and the GM can do."""
