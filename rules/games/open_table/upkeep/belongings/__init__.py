"""What a sheet carries, and how it changes hands."""
