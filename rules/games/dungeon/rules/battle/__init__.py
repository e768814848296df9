"""A battle, from the monsters' arrival to the wounds."""
