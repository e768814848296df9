"""Scenarios in which something has befallen the characters themselves."""
