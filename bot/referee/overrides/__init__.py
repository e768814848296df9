"""Changing a roll that has been made."""
