"""Sheets as files: other programs' exports, and our own."""
