"""How play changes the dungeon."""
