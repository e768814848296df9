"""Writes the update and the private messages, in a forum's markup and terms."""
