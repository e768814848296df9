"""Anima Prime, run within the GM's budget."""

from rules.anima.ruleset import Anima

RULESET = Anima()
