"""The dungeon in cross-section."""
