"""Commands, taps and autocomplete, and their answers."""
