"""Each command, once, with no Discord or terminal types in it."""
