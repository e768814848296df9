"""Forgetting a person while play goes on."""
