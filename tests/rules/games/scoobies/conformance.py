from rules.games.scoobies.rules.zones import card_sets
from rules.kit import Stream, zones

SETUPS = [
    {"players": 2, "scenario": "", "options": {}},
    {"players": 5, "scenario": "", "options": {"guards": "climb", "zero-dice": "one", "damage": "highest"}},
]


def scramble(g, viewer, rng):
    zones.scramble(card_sets(g), viewer, Stream(rng.randbytes(8)))
