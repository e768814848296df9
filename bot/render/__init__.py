"""Draws documents: as markdown, BBCode, plain or terminal text, and pictures."""
