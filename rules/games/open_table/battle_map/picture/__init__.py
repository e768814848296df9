"""The map as a picture, and as its alt text."""
