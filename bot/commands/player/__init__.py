"""The commands that anyone may give."""
