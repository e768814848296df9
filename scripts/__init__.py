"""Tools for those who work on Turnpost."""
