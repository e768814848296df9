"""One package for each game. Each imports only `rules.kit` and itself."""
