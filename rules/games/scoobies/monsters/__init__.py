"""Each monster's behaviour, on the hooks of `rules/enemies/hooks.py`, with any action that only it calls for."""

from rules.games.scoobies.monsters import (
    catherine,
    hellmouth,
    hyenas,
    mantis,
    moloch,
    nightmares,
    school,
    vampires,
)

__all__ = ["catherine", "hellmouth", "hyenas", "mantis", "moloch", "nightmares", "school", "vampires"]
