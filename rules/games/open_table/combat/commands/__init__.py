"""The commands of a fight, and the values that they offer."""
