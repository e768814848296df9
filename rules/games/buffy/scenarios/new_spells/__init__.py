"""Scenarios that are built round a spell of their own."""
