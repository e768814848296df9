"""Reads D&D Beyond's characters. The file holds no totals, so they are worked out from its modifiers."""

from rules.games.open_table.sheet_files.beyond.sheet import character_in, read

__all__ = ["character_in", "read"]
