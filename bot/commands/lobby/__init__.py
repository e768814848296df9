"""`/game`, and the lobby's buttons and menus."""
