"""Undo, rewinds and overrides."""
