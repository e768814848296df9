"""Buffy the Vampire Slayer: The Game, with its fan scenarios."""

from rules.games.buffy.ruleset import Buffy

RULESET = Buffy()
