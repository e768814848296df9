"""Scoobies: a cooperative race to kill the Master before vampires overrun Sunnydale."""

from rules.games.scoobies.ruleset import Scoobies

RULESET = Scoobies()
