"""Reads typed changes, and applies them to sheets."""
