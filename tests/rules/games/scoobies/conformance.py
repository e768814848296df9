SETUPS = [
    {"players": 2, "scenario": "", "options": {}},
    {"players": 5, "scenario": "", "options": {"guards": "climb", "zero-dice": "one", "damage": "highest"}},
]


def scramble(g, viewer, rng):
    """Only the order of the four decks is secret, and it is secret from everyone."""
    for deck in g.state.decks.values():
        rng.shuffle(deck.cards)
