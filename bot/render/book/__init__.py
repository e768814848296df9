"""Draws a book as one HTML file."""
