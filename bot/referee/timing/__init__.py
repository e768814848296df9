"""Deadlines, and the times that people type."""
