"""Reads `rules.kit` from its source, for the record of its promises and for its reference page."""
