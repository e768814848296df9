"""One sheet: its fields, and what they hold."""
