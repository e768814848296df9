"""Health, conditions, rests and belongings."""
