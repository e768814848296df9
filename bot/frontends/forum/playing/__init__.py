"""Plays the posts that are new, in order, as their authors."""
