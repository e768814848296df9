"""Scoobies: a cooperative race to kill the Master before vampires overrun Sunnydale."""

from rules.scoobies.ruleset import Scoobies

RULESET = Scoobies()
