"""From an action that is ready, through its dice, to what it does."""
