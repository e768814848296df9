"""The base game's rules, which scenarios change through their hooks."""
