"""The fixed charts, and the factions, areas and powers that a pack may replace."""
