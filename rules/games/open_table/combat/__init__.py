"""Using a sheet's actions: attacks, saves, damage and reactions."""
