"""Buffy the Vampire Slayer: The Game, with its fan scenarios."""

from rules.buffy.ruleset import Buffy

RULESET = Buffy()
