"""Anima Prime, run within the GM's budget."""

from rules.games.anima.ruleset import Anima

RULESET = Anima()
