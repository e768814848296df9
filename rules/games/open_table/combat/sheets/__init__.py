"""What a fight reads from a sheet, and what it pays."""
